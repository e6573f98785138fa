export { serveGuest, spawnGuest, WorkerPool } from "@x/bridge";
export { DiskFileSystem, type DiskOptions } from "./disk/disk-file-system.ts";
export { identityOf, isRunningElsewhere } from "./disk/process-identity.ts";
export { ifPossible, toHostPath } from "./host-calls.ts";
export { createNodeFetch, type NodeFetchOptions } from "./network/node-fetch.ts";
export { type ProxySettings, proxyFromEnvironment } from "./network/proxy-settings.ts";
export {
  createProgramHost,
  createTemporaryFileSystem,
  findCapSupport,
  findSandbox,
  makeScratchDirectory,
  provideForSandbox,
} from "./programs/entry.ts";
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
export type {
  Bind,
  OsSandbox,
  ProgramHost,
  ProgramOptions,
  ResourceCaps,
  SandboxOptions,
  WrapOptions,
} from "./programs/options.ts";
export type { ProvisionOptions } from "./programs/provisions.ts";
export { prepareWrapper, wrapperLayout } from "./wrapper-layout.ts";
