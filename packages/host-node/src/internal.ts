// For nacre's other packages. Any of it may change in any release.

export { identityOf, isRunningElsewhere } from "./disk/process-identity.ts";
export { ifPossible, toHostPath } from "./host-calls.ts";
export { makeScratchDirectory, provideForSandbox } from "./programs/entry.ts";
export { anyName, effectOn } from "./programs/files/effects.ts";
export type {
  Catalog,
  DiskSurvey,
  LiveExtras,
  LiveOverlay,
  LivePrograms,
  LiveSandbox,
  Program,
} from "./programs/live/options.ts";
export { briefly } from "./programs/obstacle.ts";
export type { ProvisionOptions } from "./programs/provisions.ts";
