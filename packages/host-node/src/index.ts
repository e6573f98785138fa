export { DiskFileSystem, type DiskOptions } from "./disk/disk-file-system.ts";
export { createNodeFetch, type NodeFetchOptions } from "./network/node-fetch.ts";
export { defaultWrapperTable, prepareWrapper, type WrapperTable, wrapperLayout } from "./wrapper-layout.ts";
