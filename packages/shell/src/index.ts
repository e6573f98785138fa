export { isOptionName } from "@x/interpreter";
export type {
  Command,
  Denial,
  DirectoryEntry,
  FileSystem,
  Host,
  LazyCommand,
  LimitName,
  Limits,
  TraceEvent,
} from "@x/kernel";
export { defaultLimits, strictLimits } from "@x/kernel";
export type { AllowedUrl, NetworkOptions } from "@x/net";
export type { Transform } from "@x/parser";
export {
  type Answer,
  type Choice,
  type CommandVerdict,
  defaultRules,
  type Match,
  type Policy,
  type Prompter,
  type Question,
  type Rule,
  type Ruleset,
  readOnlyRules,
  type ScriptCheck,
} from "@x/permit";
export type { ApplyError, ApplyOptions, Change, ChangeSet, FileState } from "@x/review";
export type { TranslatedScript } from "@x/translate/runtime";
export type {
  CommandBody,
  CommandContext,
  CommandFiles,
  CommandInput,
  CommandOutput,
  CommandResult,
  ExecOptions,
} from "./commands/context.ts";
export { type CommandDetails, defineCommand } from "./commands/define-command.ts";
export { createShell } from "./create-shell.ts";
export { describeFacts, describeShell, type ShellFacts } from "./description.ts";
export type { FilesWork } from "./gated-files.ts";
export {
  type Interrupt,
  interruptAfterMs,
  interruptAfterSteps,
  interruptAt,
  interruptOnAny,
  type Progress,
} from "./limits/interrupt.ts";
export type { FilesOptions, OutputListener, RunOptions, ShellOptions } from "./options.ts";
export { type Completions, completionsOf, isIncomplete, promptOf } from "./prompt.ts";
export type { ExecResult, RunResult } from "./result.ts";
export type { SnapshotError } from "./sessions/snapshot-format.ts";
export type { Checkpoint, ContentStore, Plan, Reviewable, SnapshotOptions } from "./sessions/types.ts";
export type { Shell } from "./shell.ts";
export type { TraceOptions } from "./trace/trace-ring.ts";
