export { DiskFileSystem, type DiskOptions } from "./disk/disk-file-system.ts";
export { identityOf, isRunningElsewhere } from "./disk/process-identity.ts";
export type { CallArguments } from "./guests/call-arguments.ts";
export { spawnGuest } from "./guests/child-guest.ts";
export type { Guest, GuestCall, GuestReply } from "./guests/protocol.ts";
export { checkMemoryBytes, type GuestService, serveGuest } from "./guests/serve.ts";
export { type CallHandler, type CallTable, WithBytes } from "./guests/system-calls.ts";
export { WorkerPool } from "./guests/worker-pool.ts";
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
export type {
  Catalog,
  DiskSurvey,
  LiveExtras,
  LiveMount,
  LiveOverlay,
  LivePrograms,
  LiveSandbox,
  Program,
} from "./programs/live/options.ts";
export type {
  Bind,
  CapSupport,
  Confinement,
  MissingSandbox,
  OsSandbox,
  ProgramHost,
  ProgramOptions,
  ResourceCaps,
  SandboxOptions,
  WrapOptions,
} from "./programs/options.ts";
export type { ProvisionOptions } from "./programs/provisions.ts";
export { defaultWrapperTable, prepareWrapper, type WrapperTable, wrapperLayout } from "./wrapper-layout.ts";
