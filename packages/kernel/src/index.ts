export {
  type CommandEffect,
  type Denial,
  type Effect,
  type EnvEffect,
  type FileEffect,
  type Forecast,
  type Gate,
  Refused,
  type RequestEffect,
  type Site,
} from "./effects/gate.ts";
export type { Host, HostMachine, HostProcess, Network, NetworkRequest, ProcessEntry } from "./effects/host.ts";
export { type HostAccess, hostAccessOf } from "./effects/host-access.ts";
export type { TraceEvent, Tracer } from "./effects/trace.ts";
export { attempt, type ErrorCode, isErrorCode, SystemError, storageFailed } from "./files/errors.ts";
export {
  type Attributes,
  type DirectoryEntry,
  type FileHandle,
  type FileSystem,
  type FileType,
  type NewEntry,
  type Sizeless,
  type Stat,
  type Usage,
  userId,
} from "./files/file-system.ts";
export { Files, readAll } from "./files/files.ts";
export { type Listed, plainSurvey } from "./files/list.ts";
export type { OpenMode } from "./files/open.ts";
export {
  ancestorsOf,
  isWithin,
  joinPath,
  nameOf,
  normalizePath,
  parentOf,
  stripTrailingSlashes,
} from "./files/paths.ts";
export { statIfReachable } from "./files/reachable.ts";
export { type Permission, permits } from "./files/resolve.ts";
export { Scout } from "./files/scout.ts";
export type { Clues, Expected, Survey, Surveyor } from "./files/survey.ts";
export { hostName } from "./files/system-files.ts";
export { Kernel, type KernelOptions, type User } from "./kernel.ts";
export { Budget } from "./limits/budget.ts";
export type { Cache } from "./limits/cache.ts";
export { defaultLimits, type LimitName, type Limits, strictLimits } from "./limits/limits.ts";
export { Stop } from "./limits/stop.ts";
export { inOwnProcess, inOwnProcessSync } from "./own-process.ts";
export {
  type Command,
  type CommandTable,
  commandEffect,
  commandTable,
  type LazyCommand,
  loadCommand,
} from "./processes/command.ts";
export { Descriptors } from "./processes/descriptors.ts";
export { defaultPath, findExecutable } from "./processes/exec.ts";
export { type Environment, Process, type Program } from "./processes/process.ts";
export { type CommandScope, currentScope } from "./processes/scope.ts";
export { Killed, parseSignal, signalName, signals } from "./processes/signals.ts";
export { Run } from "./run.ts";
export { Sink, Source } from "./streams/adapters.ts";
export { BufferedWriter } from "./streams/buffered-writer.ts";
export { nullInput } from "./streams/devices.ts";
export { createPipe, streamOf, streamOfLongText } from "./streams/pipe.ts";
export { chunkSize, type Reader, Stream, type Writer } from "./streams/stream.ts";
export { runTask, runTaskSync, startTask } from "./tasks/drive.ts";
export { commit, lengthy, patiently, stepByStep } from "./tasks/patience.ts";
export {
  andThen,
  awaited,
  Condition,
  call,
  done,
  type Eventually,
  isTask,
  just,
  start,
  type Task,
  toTask,
  turn,
} from "./tasks/task.ts";
export {
  asciiLowerCase,
  asciiUpperCase,
  countCharacters,
  sliceCharacters,
  toLowerCase,
  toUpperCase,
  widthAt,
} from "./text/characters.ts";
export {
  abridge,
  type Cut,
  changeInTurns,
  changeText,
  decodeInTurns,
  hasAny,
  isLong,
  normalizeInTurns,
  piecesOf,
  TextBuilder,
} from "./text/pieces.ts";
export {
  byteLength,
  ChunkDecoder,
  compareText,
  concatBytes,
  type Data,
  decode,
  encode,
  hasRawBytes,
  noBytes,
  normalizeText,
  toBytes,
} from "./text/utf8.ts";
