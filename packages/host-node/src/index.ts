export { DiskFileSystem } from "./disk/disk-file-system.ts";
export { createNodeFetch, type NodeFetchOptions } from "./network/node-fetch.ts";
