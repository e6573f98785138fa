export { forkMounts, innerPath, mountsOf, outerPath, overlayMounts } from "./composition.ts";
export { newDevice } from "./devices.ts";
export { controlsGit, gitDirectoryControlledBy, leadsToOwnRepository, repositoryOf } from "./git-control.ts";
export {
  abilitiesOf,
  type Forkable,
  isForkable,
  type Journaling,
  journalPath,
  type Layer,
  type Layered,
  layerOf,
  type Memo,
  strictVersionOf,
  versionOf,
} from "./layer.ts";
export type { ContentLoader } from "./memory/lazy-content.ts";
export { MemoryFileSystem } from "./memory/memory-file-system.ts";
export { MountedFileSystem } from "./mounted-file-system.ts";
export { OverlayFileSystem } from "./overlay/overlay-file-system.ts";
export { type OverlayView, surveyOver } from "./overlay/overlay-survey.ts";
export { ReadOnlyFileSystem } from "./read-only-file-system.ts";
export { RemoteFileSystem } from "./remote/remote-file-system.ts";
export type { ListedEntry, RemoteStorage } from "./remote/remote-storage.ts";
export {
  type FileContent,
  type FileSeed,
  type FileSeeds,
  makeDirectories,
  makeLazy,
  seedFiles,
  writeSeed,
} from "./seeds.ts";
export type { FileStore, StoredEntry, StoredStat } from "./store/file-store.ts";
export { StoreFileSystem } from "./store/store-file-system.ts";
export { TracedFileSystem } from "./traced-file-system.ts";
