export { newDevice } from "./devices.ts";
export type { ContentLoader } from "./memory/lazy-content.ts";
export { MemoryFileSystem } from "./memory/memory-file-system.ts";
export { type FileContent, type FileSeed, type FileSeeds, makeDirectories, seedFiles } from "./seeds.ts";
