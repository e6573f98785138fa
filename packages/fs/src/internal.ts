// For nacre's other packages. Any of it may change in any release.

export { innerPath, outerPath } from "./composition.ts";
export { controlsGit, gitDirectoryControlledBy, leadsToOwnRepository, repositoryOf } from "./git-control.ts";
export {
  abilitiesOf,
  isForkable,
  type Journaling,
  journalPath,
  layerOf,
  type Memo,
  strictVersionOf,
  versionOf,
} from "./layer.ts";
export { type OverlayView, surveyOver } from "./overlay/overlay-survey.ts";
export { makeLazy } from "./seeds.ts";
