export { newDevice } from "./devices.ts";
export type { ContentLoader } from "./memory/lazy-content.ts";
export { MemoryFileSystem } from "./memory/memory-file-system.ts";
export { MountedFileSystem } from "./mounted-file-system.ts";
export type { Change } from "./overlay/changes.ts";
export { OverlayFileSystem } from "./overlay/overlay-file-system.ts";
export { type FileContent, type FileSeed, type FileSeeds, makeDirectories, seedFiles } from "./seeds.ts";
