import type { Command as NativeCommand, LazyCommand as NativeLazyCommand } from "@x/kernel";
import type { ExecutionLimits } from "../bash/limits.ts";
import type { SecureFetch } from "../bash/network.ts";
import type { ByteString, OutputKind } from "../bytes.ts";
import type { IFileSystem } from "../files/interface.ts";

export interface ExecResult {
  stdout: string;
  stderr: string;
  exitCode: number;
  stdoutKind?: OutputKind;
  stdoutEncoding?: "binary";
}

export interface CommandExecOptions {
  cwd?: string;
  env?: Record<string, string>;
  replaceEnv?: boolean;
  stdin?: string;
  stdinKind?: OutputKind;
  signal?: AbortSignal;
  args?: string[];
}

export interface ExecutionScope {
  /** Runs when the command has ended, for whatever reason. The result takes it back. */
  registerCleanup(cleanup: () => void | Promise<void>): () => void;
  throwIfAborted(): void;
  remainingTimeMs(): number;
}

/** What a command does through this is governed as the script is, and fails once the command has ended. */
export interface ResolvedCommandContext {
  fs: IFileSystem;
  cwd: string;
  /** As for any program, these are the exported variables, and a change does not reach the shell. */
  env: Map<string, string>;
  exportedEnv?: Record<string, string>;
  stdin: ByteString;
  limits: Required<ExecutionLimits>;
  signal?: AbortSignal;
  executionScope?: ExecutionScope;
  exec?(command: string, options: CommandExecOptions): Promise<ExecResult>;
  /** Runs the utility that this command has replaced. */
  origCommand?: (args: string[]) => Promise<ExecResult>;
  fetch?: SecureFetch;
  getRegisteredCommands?: () => string[];
}

export type CommandContext = Omit<ResolvedCommandContext, "limits"> & Partial<Pick<ResolvedCommandContext, "limits">>;

export interface Command {
  name: string;
  /** Either way its code is the embedder's, and is trusted. */
  trusted?: boolean;
  execute(args: string[], context: ResolvedCommandContext): Promise<ExecResult>;
}

export interface LazyCommand {
  name: string;
  trusted?: boolean;
  load: () => Promise<Command>;
}

/** In just-bash's shape or in nacre's. */
export type CustomCommand = Command | LazyCommand | NativeCommand | NativeLazyCommand;
