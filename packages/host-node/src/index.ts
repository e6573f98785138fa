export { serveGuest, spawnGuest, WorkerPool } from "@x/bridge";
export { DiskFileSystem, type DiskOptions } from "./disk/disk-file-system.ts";
export { createNodeFetch, type NodeFetchOptions } from "./network/node-fetch.ts";
export { type ProxySettings, proxyFromEnvironment } from "./network/proxy-settings.ts";
export { createProgramHost, createTemporaryFileSystem, findCapSupport, findSandbox } from "./programs/entry.ts";
export type {
  Bind,
  OsSandbox,
  ProgramHost,
  ProgramOptions,
  ResourceCaps,
  SandboxOptions,
  WrapOptions,
} from "./programs/options.ts";
export { prepareWrapper, wrapperLayout } from "./wrapper-layout.ts";
