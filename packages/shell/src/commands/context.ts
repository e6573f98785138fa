import type { Data, DirectoryEntry, Stat } from "@x/kernel";
import type { ExecResult } from "../result.ts";

export interface CommandInput extends AsyncIterable<Uint8Array> {
  /** All that is left, as UTF-8. */
  text(): Promise<string>;
  bytes(): Promise<Uint8Array>;
}

export interface CommandOutput {
  /** Resolves once there is room for more. Writes keep their order, awaited or not. */
  write(data: Data): Promise<void>;
}

/** The script's view of the files, under its permit. A failure is an `Error` with a `code` such as `ENOENT`. */
export interface CommandFiles {
  readFile(path: string): Promise<string>;
  readBytes(path: string): Promise<Uint8Array>;
  writeFile(path: string, content: Data): Promise<void>;
  appendFile(path: string, content: Data): Promise<void>;
  exists(path: string): Promise<boolean>;
  stat(path: string): Promise<Stat>;
  list(path: string): Promise<DirectoryEntry[]>;
  /** With `recursive` it is `mkdir -p`. */
  makeDirectory(path: string, options?: { readonly recursive?: boolean }): Promise<void>;
  /** Removes a file, a link or an empty directory. */
  remove(path: string): Promise<void>;
  rename(from: string, to: string): Promise<void>;
}

export interface ExecOptions {
  /** The default is empty. */
  readonly stdin?: Data;
  /** Laid over the command's own. */
  readonly env?: Readonly<Record<string, string>>;
  readonly cwd?: string;
}

/** All that a custom command is given. Whatever it does through this is governed as the script is. */
export interface CommandContext {
  /** The words after the command's name. */
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly cwd: string;
  readonly stdin: CommandInput;
  readonly stdout: CommandOutput;
  readonly stderr: CommandOutput;
  readonly files: CommandFiles;
  /** Aborted when the command ends for any reason. */
  readonly signal: AbortSignal;
  /** Runs another command, with no shell between: for a script, pass `["bash", "-c", script]`. */
  exec(argv: readonly string[], options?: ExecOptions): Promise<ExecResult>;
  /** Sends one request through the shell's network. A redirect is returned, not followed. */
  fetch(url: string | URL, init?: Pick<RequestInit, "method" | "headers" | "body">): Promise<Response>;
}

/** An exit status, nothing for 0, or some last output with a status. */
export type CommandResult =
  undefined | number | { readonly stdout?: Data; readonly stderr?: Data; readonly exitCode?: number };

// biome-ignore lint/suspicious/noConfusingVoidType: a body with no return statement must fit
export type CommandBody = (context: CommandContext) => CommandResult | void | Promise<CommandResult | void>;
