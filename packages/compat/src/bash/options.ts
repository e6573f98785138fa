import { z } from "@x/schema";
import type { Policy } from "@x/shell";
import type { OutputKind } from "../bytes.ts";
import { amount, callback, fields, refused, texts } from "../check.ts";
import type { CustomCommand, ExecResult } from "../commands/types.ts";
import type { IFileSystem, InitialFiles } from "../files/interface.ts";
import { fileSystemSchema } from "../files/schema.ts";
import { type ExecutionLimitProfile, type ExecutionLimits, limitsSchema } from "./limits.ts";
import { type NetworkConfig, networkSchema, type SecureFetch } from "./network.ts";

export interface JavaScriptConfig {
  bootstrap?: string;
  /** Arguments and results are JSON, or `""` for none. */
  invokeTool?: (path: string, argsJson: string, abortSignal: AbortSignal) => Promise<string>;
}

/** nacre's own. */
export interface PythonConfig {
  /** `"auto"` needs the OS sandbox. `"none"` is no defence against a hostile script. */
  sandbox?: "auto" | "none";
}

export interface BashLogger {
  info(message: string, data?: Record<string, unknown>): void;
  debug(message: string, data?: Record<string, unknown>): void;
}

/** A command that has ended: `category` is its name. */
export interface TraceEvent {
  category: string;
  name: string;
  durationMs: number;
  details?: Record<string, unknown>;
}

export type DefenseInDepthConfig = object;
export type CommandName = string;

export interface BashOptions {
  files?: InitialFiles;
  fs?: IFileSystem;
  env?: Record<string, string>;
  /** The default is `/home/user`, or `/` if there are `files`. */
  cwd?: string;
  executionLimits?: ExecutionLimits;
  executionLimitProfile?: ExecutionLimitProfile;
  maxCallDepth?: number;
  maxCommandCount?: number;
  maxLoopIterations?: number;
  network?: NetworkConfig;
  /** Takes the place of `network`. */
  fetch?: SecureFetch;
  python?: boolean | PythonConfig;
  javascript?: boolean | JavaScriptConfig;
  /** The only utilities that there are. */
  commands?: CommandName[];
  customCommands?: CustomCommand[];
  sleep?: (ms: number) => Promise<void>;
  logger?: BashLogger;
  trace?: (event: TraceEvent) => void;
  /** It changes nothing: scripts never become JavaScript, so there is no global to guard. */
  defenseInDepth?: DefenseInDepthConfig | boolean;
  processInfo?: { pid?: number; ppid?: number; uid?: number; gid?: number };
  /** nacre's own: a policy for every effect. */
  permit?: Policy;
}

export interface ExecOptions {
  env?: Record<string, string>;
  replaceEnv?: boolean;
  cwd?: string;
  /** It changes nothing: a script is always read as bash reads it. */
  rawScript?: boolean;
  stdin?: string;
  stdinKind?: OutputKind;
  signal?: AbortSignal;
  /** More words for the first command, which are neither split nor expanded. */
  args?: string[];
  /** nacre's own: these hear of output as it is written. */
  onStdout?: (text: string) => unknown;
  onStderr?: (text: string) => unknown;
}

export interface BashExecResult extends ExecResult {
  /** The variables that the script left, exported or not. */
  env: Record<string, string>;
  metadata?: Record<string, unknown>;
}

function switchOr(schema: z.ZodMiniType): z.ZodMiniType {
  return z.pipe(
    z.transform((value) => (typeof value === "boolean" ? {} : value)),
    schema,
  );
}

const id = z.int().check(z.gte(0));

export const commandSchema: z.ZodMiniType = z.custom((value) => {
  const { name, execute, load, run } = Object(value);
  return typeof name === "string" && /^[^/\0]+$/.test(name) && typeof (execute ?? load ?? run) === "function";
}, "expected a command with a name that has no slash, such as defineCommand returns");

export const bashSchema: z.ZodMiniType = fields({
  files: z.record(z.string(), z.unknown()),
  fs: fileSystemSchema,
  env: texts,
  cwd: z.string(),
  executionLimits: limitsSchema,
  executionLimitProfile: z.enum(["normal", "hardened"]),
  maxCallDepth: amount,
  maxCommandCount: amount,
  maxLoopIterations: amount,
  network: networkSchema,
  fetch: callback,
  python: switchOr(fields({ sandbox: z.enum(["auto", "none"]) })),
  javascript: switchOr(fields({ bootstrap: z.string(), invokeTool: callback })),
  commands: z.array(z.string()),
  customCommands: z.array(commandSchema),
  sleep: callback,
  logger: z.custom(
    (value) => ["info", "debug"].every((name) => typeof Object(value)[name] === "function"),
    "expected info and debug",
  ),
  trace: callback,
  defenseInDepth: switchOr(z.record(z.string(), z.unknown())),
  processInfo: fields({ pid: id, ppid: id, uid: id, gid: id }),
  permit: z.unknown(),
  coverage: refused("it counts features of just-bash's own interpreter"),
} satisfies Record<keyof BashOptions | "coverage", z.ZodMiniType>);

export const scriptFields: Readonly<Record<Exclude<keyof ExecOptions, "onStdout" | "onStderr">, z.ZodMiniType>> = {
  env: texts,
  replaceEnv: z.boolean(),
  cwd: z.string(),
  rawScript: z.boolean(),
  stdin: z.string(),
  stdinKind: z.enum(["text", "bytes"]),
  signal: z.custom((value) => typeof Object(value).addEventListener === "function", "expected an AbortSignal"),
  args: z.array(z.string()),
};

export const execSchema: z.ZodMiniType = fields({ ...scriptFields, onStdout: callback, onStderr: callback });
