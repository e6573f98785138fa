export {
  type ChunkUser,
  contentAt,
  type Entry,
  fingerprintOf,
  gatherChunks,
  readWhole,
  scanFile,
} from "./compare/entry.ts";
