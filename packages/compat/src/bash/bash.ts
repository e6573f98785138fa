import {
  type CommandTable,
  commandTable,
  type Command as NativeCommand,
  type LazyCommand as NativeLazy,
  type Network,
  normalizePath,
  type Tracer,
  userId,
} from "@x/kernel";
import { ParseError, type Transform } from "@x/parser";
import { parsePolicy } from "@x/permit";
import type { RunResult, ShellOptions } from "@x/shell";
import { type Adaptation, runOnce } from "@x/shell/adapter";
import { dataOf, toText } from "../bytes.ts";
import { check } from "../check.ts";
import { toNativeCommand } from "../commands/custom.ts";
import type { CustomCommand } from "../commands/types.ts";
import { InMemoryFs } from "../files/in-memory-fs.ts";
import type { IFileSystem } from "../files/interface.ts";
import { storageOf } from "../files/native-fs.ts";
import { WithDirectories } from "../files/views.ts";
import { withArguments } from "./arguments.ts";
import { type ResolvedLimits, resolveLimits } from "./limits.ts";
import { networkOf, networkOfFetch } from "./network.ts";
import {
  type BashExecResult,
  type BashOptions,
  bashSchema,
  commandSchema,
  type ExecOptions,
  execSchema,
} from "./options.ts";
import { browserPlatform, type Platform } from "./platform.ts";
import { applySteps, type BashTransformResult, mergeMetadata, stepOf, type TransformPlugin } from "./transforms.ts";
import { chooseUtilities, unlistedBuiltins } from "./utilities.ts";

const home = "/home/user";
/** just-bash's scripts may write in these, so they are the user's and not the kernel's. */
const standardDirectories = ["/tmp", "/bin", "/usr/bin", "/etc"];

/** just-bash's class of this name. Each `exec` has a new shell, and all share the files. */
export class Bash {
  /** @internal */
  static readonly platform: Platform = browserPlatform;

  readonly fs: IFileSystem;
  readonly #options: BashOptions;
  readonly #cwd: string;
  readonly #env: Readonly<Record<string, string>>;
  readonly #limits: ResolvedLimits;
  readonly #network: Network | undefined;
  readonly #utilities: CommandTable;
  readonly #custom = new Map<string, NativeCommand | NativeLazy>();
  readonly #transforms: Transform[] = [];
  #commands: CommandTable | undefined;

  constructor(options: BashOptions = {}) {
    check("Bash", bashSchema, options);
    const { files, fs, cwd, network, fetch, executionLimits: given } = options;
    if (files && fs) throw new TypeError("Bash: options.files: cannot be given with fs; write them to that filesystem");
    const { platform } = new.target;
    const {
      maxCallDepth = options.maxCallDepth,
      maxCommandCount = options.maxCommandCount,
      maxLoopIterations = options.maxLoopIterations,
    } = given ?? {};
    const hasHome = !files && !cwd;
    if (options.permit !== undefined) parsePolicy(options.permit);
    this.#options = { ...options };
    this.#limits = resolveLimits(
      { ...given, maxCallDepth, maxCommandCount, maxLoopIterations },
      options.executionLimitProfile,
    );
    this.#cwd = hasHome ? home : normalizePath(cwd ?? "/");
    this.#env = { HOME: hasHome ? home : "/", PATH: "/usr/bin:/bin", ...options.env };
    this.#network = fetch ? networkOfFetch(fetch) : network && networkOf(network, platform.checkedFetch);
    this.#utilities = commandTable(chooseUtilities(options, platform.runtimes(options, this.#limits.all)));
    this.fs = fs ?? new InMemoryFs(files, { maxTotalBytes: this.#limits.all.maxFileSystemBytes });
    if (this.fs instanceof InMemoryFs)
      for (const directory of hasHome ? [home, "/tmp"] : [this.#cwd]) this.fs.mkdirSync(directory, { recursive: true });
    for (const command of options.customCommands ?? []) this.registerCommand(command);
  }

  /** It rejects if an option is wrong, but never because of what the script does. */
  async exec(commandLine: string, options: ExecOptions = {}): Promise<BashExecResult> {
    check("exec", execSchema, options);
    if (typeof commandLine !== "string") throw new TypeError("exec: expected the script as a string");
    const { logger } = this.#options;
    logger?.info("exec", { command: commandLine });
    const result = await this.#run(commandLine, options);
    if (result.stdout) logger?.debug("stdout", { output: result.stdout });
    if (result.stderr) logger?.info("stderr", { output: result.stderr });
    logger?.info("exit", { exitCode: result.exitCode });
    return result;
  }

  registerCommand(command: CustomCommand): void {
    check("registerCommand", commandSchema, command);
    const original = this.#utilities.get(command.name);
    const names = (): string[] => [...this.#allCommands().keys()];
    this.#custom.set(
      command.name,
      toNativeCommand(command, { original, names, limits: this.#limits.all, online: this.#network !== undefined }),
    );
    this.#commands = undefined;
  }

  registerTransformPlugin(plugin: TransformPlugin): void {
    this.#transforms.push(stepOf(plugin, this.#transforms.length));
  }

  transform(commandLine: string): BashTransformResult {
    return applySteps(commandLine, this.#transforms, this.#limits.all.maxSourceBytes);
  }

  readFile(path: string): Promise<string> {
    return this.fs.readFile(normalizePath(path, this.#cwd));
  }

  writeFile(path: string, content: string): Promise<void> {
    return this.fs.writeFile(normalizePath(path, this.#cwd), content);
  }

  getCwd(): string {
    return this.#cwd;
  }

  getEnv(): Record<string, string> {
    return { ...this.#env, PWD: this.#cwd };
  }

  async #run(commandLine: string, options: ExecOptions): Promise<BashExecResult> {
    const { replaceEnv, stdin, signal, onStdout, onStderr } = options;
    const env = { ...(!replaceEnv && this.#env), ...options.env };
    let script: string;
    try {
      script = withArguments(commandLine, options.args, this.#limits.native);
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      const stderr = `bash: line ${error.line}: ${error.message}\n`;
      await onStderr?.(stderr);
      return { stdout: "", stderr, exitCode: error.limit ? 126 : 2, env };
    }
    const { result, variables } = await runOnce(
      script,
      this.#shellOptions(normalizePath(options.cwd ?? ".", this.#cwd), env),
      { stdin: stdin && dataOf(stdin, options.stdinKind), signal, onStdout, onStderr },
      this.#adaptation(replaceEnv),
    );
    return {
      stdout: result.stdout.includes("\ufffd") ? toText(result.stdoutBytes) : result.stdout,
      ...this.#ending(result, signal),
      env: variables.length > 0 ? Object.fromEntries(variables) : env,
      ...(result.metadata && { metadata: mergeMetadata(result.metadata) }),
    };
  }

  #shellOptions(cwd: string, env: Readonly<Record<string, string>>): ShellOptions {
    const { permit, trace } = this.#options;
    const onEvent: Tracer = (event) => {
      if (event.kind !== "command") return;
      const { argv, status, durationMs } = event;
      trace?.({ category: argv[0]!, name: "run", durationMs, details: { args: argv.slice(1), exitCode: status } });
    };
    const fs = new WithDirectories(storageOf(this.fs), [cwd, this.#cwd, ...standardDirectories]);
    return {
      fs,
      cwd,
      env,
      limits: this.#limits.native,
      permit,
      trace: trace && { onEvent, capacity: 0 },
      transforms: this.#transforms,
    };
  }

  #adaptation(bare: boolean | undefined): Adaptation {
    const { pid = 1, ppid: parentPid = 0, uid: user = userId, gid: group = userId } = this.#options.processInfo ?? {};
    return {
      commands: this.#allCommands(),
      network: this.#network,
      disabledBuiltins: [...unlistedBuiltins(this.#options), ...this.#custom.keys()],
      shownIds: { user, group },
      pid,
      parentPid,
      bare,
    };
  }

  #allCommands(): CommandTable {
    this.#commands ??= commandTable([...this.#utilities.values(), ...this.#custom.values()]);
    return this.#commands;
  }

  /** A run that was stopped has just-bash's status, and names the option that would let it go on. */
  #ending(
    { stderr, exitCode, limit }: RunResult,
    signal: AbortSignal | undefined,
  ): Pick<BashExecResult, "stderr" | "exitCode"> {
    const reworded = (text: string): string =>
      stderr.replace(/nacre: (stopped at the limit|the run was aborted).*\n$/, `bash: ${text}\n`);
    if (!limit)
      return exitCode === 130 && signal?.aborted
        ? { stderr: reworded("execution aborted"), exitCode: 124 }
        : { stderr, exitCode };
    const option = this.#limits.origins.get(limit);
    return {
      stderr: option
        ? reworded(`limit exceeded (${this.#limits.all[option]}), increase executionLimits.${option}`)
        : stderr,
      exitCode: limit === "timeoutMs" ? 124 : 126,
    };
  }
}
