export { Bash } from "./bash/bash.ts";
export type { ExecutionLimitProfile, ExecutionLimits } from "./bash/limits.ts";
export type { AllowedUrl, AllowedUrlEntry, NetworkConfig, RequestTransform, SecureFetch } from "./bash/network.ts";
export type {
  BashExecResult,
  BashLogger,
  BashOptions,
  CommandName,
  DefenseInDepthConfig,
  ExecOptions,
  JavaScriptConfig,
  PythonConfig,
} from "./bash/options.ts";
export {
  BashTransformPipeline,
  type BashTransformResult,
  type CommandCollectorMetadata,
  CommandCollectorPlugin,
  type TeeFileInfo,
  TeePlugin,
  type TeePluginMetadata,
  type TeePluginOptions,
  type TransformPlugin,
} from "./bash/transforms.ts";
export {
  getCommandNames,
  getJavaScriptCommandNames,
  getNetworkCommandNames,
  getPythonCommandNames,
} from "./bash/utilities.ts";
export {
  type BufferEncoding,
  type ByteString,
  bytesOutput,
  decodeBytesToUtf8,
  EMPTY_BYTES,
  encodeUtf8ToBytes,
  latin1FromBytes,
  type OutputKind,
  stdoutAsBytes,
  stdoutKind,
  textOutput,
  unsafeBytesFromLatin1,
} from "./bytes.ts";
export { type CommandContextOptions, createCommandContext, defineCommand } from "./commands/define.ts";
export type {
  Command,
  CommandContext,
  CustomCommand,
  ExecResult,
  LazyCommand,
  ResolvedCommandContext,
} from "./commands/types.ts";
export { InMemoryFs } from "./files/in-memory-fs.ts";
export type {
  CpOptions,
  CreateExclusiveOptions,
  FileContent,
  FileInit,
  FileSystemFactory,
  FsStat,
  IFileSystem,
  InitialFiles,
  LazyFileProvider,
  MkdirOptions,
  RmOptions,
} from "./files/interface.ts";
export { MountableFs, type MountableFsOptions, type MountConfig } from "./files/mountable-fs.ts";
