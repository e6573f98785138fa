// For nacre's other packages. Any of it may change in any release.

export { causeOf } from "./errors.ts";
export { personalFiles } from "./git/personal.ts";
export { type Layout, projectPath } from "./layout/layout.ts";
export { findRepository } from "./layout/repository.ts";
export type { SharedSandbox } from "./live/shared-sandbox.ts";
export { workspaceShellOptions } from "./open.ts";
export { stateDirectory } from "./owner/state.ts";
export { globUnder, relativeGlob } from "./policy/blocklist.ts";
export { mayStartPrograms } from "./policy/git-programs.ts";
export { HostRuns } from "./policy/host-runs.ts";
export { protectionsOf } from "./policy/layers.ts";
export type { Presentation, Shown } from "./review/present.ts";
export { reviewerOf, reviewOf, show } from "./reviewer.ts";
export { formatLog } from "./undo/format-log.ts";
export { shellWord } from "./wording.ts";
