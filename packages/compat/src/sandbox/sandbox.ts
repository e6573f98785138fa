import { Buffer } from "node:buffer";
import { Readable } from "node:stream";
import { inSingleQuotes } from "@x/expand";
import { normalizePath, parentOf } from "@x/kernel";
import { z } from "@x/schema";
import type { BashOptions } from "../bash/options.ts";
import { amount, check, fields, refused, texts } from "../check.ts";
import { Bash } from "../node/bash.ts";
import { OverlayFs } from "../node/disk-fs.ts";
import { type CommandSettings, SandboxCommand, type SandboxCommandFinished } from "./command.ts";

export interface SandboxOptions extends BashOptions {
  /** For each command. */
  timeoutMs?: number;
  /** A real directory to show at `/home/user/project`, with writes kept in memory. */
  overlayRoot?: string;
}

export interface RunCommandParams extends CommandSettings {
  cmd: string;
  args?: string[];
  /** Resolves as soon as the command has started. */
  detached?: boolean;
  /** Only `false`. */
  sudo?: boolean;
}

/** just-bash's form. `writeFiles` also takes @vercel/sandbox's, a list of `{ path, content }`. */
export type WriteFilesInput = Record<string, string | { content: string; encoding?: "utf-8" | "base64" }>;

const settings = { cwd: z.string(), env: texts, signal: z.unknown(), stdout: z.unknown(), stderr: z.unknown() };
const paramsSchema = fields({
  ...settings,
  cmd: z.string(),
  args: z.array(z.string()),
  detached: z.boolean(),
  sudo: refused("scripts never gain privileges", false),
});

/** A sandbox in the shape of @vercel/sandbox's, in this process. */
export class Sandbox {
  readonly bashEnvInstance: Bash;
  /** It has no ports. */
  readonly domain: string | undefined;
  readonly #running = new Set<SandboxCommand>();
  #timeoutMs: number;

  private constructor(bash: Bash, timeoutMs: number) {
    this.bashEnvInstance = bash;
    this.#timeoutMs = timeoutMs;
  }

  static async create({ timeoutMs = Infinity, overlayRoot: root, ...options }: SandboxOptions = {}): Promise<Sandbox> {
    check("Sandbox.create", fields({ timeoutMs: amount }), { timeoutMs });
    if (root !== undefined && options.fs)
      throw new TypeError("Sandbox.create: fs and overlayRoot cannot both be given");
    return new Sandbox(new Bash(root === undefined ? options : { ...options, fs: new OverlayFs({ root }) }), timeoutMs);
  }

  /** Text alone is a script. With `args`, or as `cmd`, it is the name of one command. */
  runCommand(params: RunCommandParams & { detached: true }): Promise<SandboxCommand>;
  runCommand(params: RunCommandParams): Promise<SandboxCommandFinished>;
  runCommand(
    command: string,
    args: string[],
    options?: Pick<CommandSettings, "signal">,
  ): Promise<SandboxCommandFinished>;
  runCommand(script: string, options?: CommandSettings): Promise<SandboxCommandFinished>;
  async runCommand(
    first: string | RunCommandParams,
    second?: string[] | CommandSettings,
    third?: CommandSettings,
  ): Promise<SandboxCommand> {
    if (typeof first === "string" && !Array.isArray(second)) {
      check("runCommand", fields(settings), second ?? {});
      return this.#start(first, second ?? third ?? {}).wait();
    }
    const params = typeof first === "string" ? { ...third, cmd: first, args: second as string[] } : first;
    check("runCommand", paramsSchema, params);
    if (params.cmd === undefined) throw new TypeError("runCommand: options.cmd: expected a string");
    const command = this.#start([params.cmd, ...(params.args ?? [])].map(inSingleQuotes).join(" "), params);
    return params.detached ? command : command.wait();
  }

  async writeFiles(
    files: WriteFilesInput | readonly { path: string; content: string | Uint8Array; mode?: number }[],
  ): Promise<void> {
    const { fs } = this.bashEnvInstance;
    const list: readonly FileToWrite[] = Array.isArray(files)
      ? files
      : Object.entries(files).map(([path, file]) =>
          typeof file === "string" ? { path, content: file } : { path, ...file },
        );
    for (const { path, content, encoding, mode } of list) {
      const file = this.#resolve(path);
      await fs.mkdir(parentOf(file), { recursive: true });
      await fs.writeFile(file, content, encoding);
      if (mode !== undefined) await fs.chmod(file, mode);
    }
  }

  /** With an object, as in @vercel/sandbox, it gives a stream, or `null` if there is no such file. */
  readFile(path: string, encoding?: "utf-8" | "base64"): Promise<string>;
  readFile(file: { path: string; cwd?: string }): Promise<Readable | null>;
  async readFile(
    file: string | { path: string; cwd?: string },
    encoding?: "utf-8" | "base64",
  ): Promise<string | Readable | null> {
    if (typeof file === "string") return this.bashEnvInstance.fs.readFile(this.#resolve(file), encoding);
    const content = await this.readFileToBuffer(file);
    return content && Readable.from(content);
  }

  async readFileToBuffer({ path, cwd }: { path: string; cwd?: string }): Promise<Buffer | null> {
    const { fs } = this.bashEnvInstance;
    const file = normalizePath(path, this.#resolve(cwd ?? "."));
    return (await fs.exists(file)) ? Buffer.from(await fs.readFileBuffer(file)) : null;
  }

  async mkDir(path: string, options?: { recursive?: boolean }): Promise<void> {
    const { fs } = this.bashEnvInstance;
    const directory = this.#resolve(path);
    // The working directory may so far exist only for scripts.
    if (parentOf(directory) === this.#resolve(".")) await fs.mkdir(parentOf(directory), { recursive: true });
    await fs.mkdir(directory, options);
  }

  /** Gives more time to the commands that are running, and to later ones. */
  async extendTimeout(ms: number): Promise<void> {
    check("extendTimeout", fields({ ms: amount }), { ms });
    this.#timeoutMs += ms;
    for (const command of this.#running) command.limitTo(this.#timeoutMs);
  }

  /** Ends the commands that are running. The files stay, and the sandbox can be used again. */
  async stop(): Promise<void> {
    await Promise.allSettled([...this.#running].map((command) => command.kill().then(() => command.wait())));
  }

  #start(script: string, options: CommandSettings): SandboxCommand {
    const command = new SandboxCommand(this.bashEnvInstance, script, options);
    const forget = (): boolean => this.#running.delete(command);
    this.#running.add(command);
    command.limitTo(this.#timeoutMs);
    command.wait().then(forget, forget);
    return command;
  }

  #resolve(path: string): string {
    return normalizePath(path, this.bashEnvInstance.getCwd());
  }
}

interface FileToWrite {
  readonly path: string;
  readonly content: string | Uint8Array;
  readonly encoding?: "utf-8" | "base64";
  readonly mode?: number;
}
