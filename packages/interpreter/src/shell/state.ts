import type { ExpandContext, Key, Scalar } from "@x/expand";
import {
  abridge,
  attempt,
  type Budget,
  type Data,
  done,
  type Eventually,
  encode,
  type Files,
  isLong,
  isTask,
  type Process,
  type Stream,
  start,
  type Task,
} from "@x/kernel";
import type { CommandSubstitution, FunctionDefinition, ProcessSubstitution, Statement } from "@x/parser";
import type { Builtin } from "../builtins/builtin.ts";
import { expandPrompt } from "../run/prompt.ts";
import { substituteCommand, substituteProcess } from "../run/substitution.ts";
import { initialBindings } from "../variables/special.ts";
import type { Value } from "../variables/variable.ts";
import { Variables } from "../variables/variables.ts";
import { Jobs } from "./jobs.ts";
import { defaultOptions, type OptionName, type Options, optionLetters } from "./options.ts";
import type { Outcome, Step } from "./outcome.ts";
import { SharedMap } from "./shared-map.ts";
import { Traps } from "./traps.ts";

export interface ShellFunction {
  readonly definition: FunctionDefinition;
  readonly body: Step;
  /** The file that defined it, as `BASH_SOURCE` shows it. */
  readonly source: string;
  readonly exported: boolean;
  readonly readonly: boolean;
  readonly traced: boolean;
}

/** A running function, sourced file or script. */
export interface Frame {
  /** As `FUNCNAME` shows it. */
  readonly name: string;
  readonly source: string;
  readonly callLine: number;
  readonly args: readonly string[];
  /** Whether `extdebug` was on at the call, which puts the arguments in `BASH_ARGV`. */
  readonly debugged?: boolean;
  readonly caller: Frame | undefined;
}

/** The state of one shell or subshell. */
export class ShellState implements ExpandContext {
  process: Process;
  budget: Budget;
  readonly variables: Variables;
  /** Replaced, never changed, so that subshells share them. */
  options: Options;
  readonly functions: SharedMap<ShellFunction>;
  readonly aliases: SharedMap<string>;
  readonly hashed: SharedMap<{ readonly path: string; hits: number }>;
  /** The builtins that are enabled. It is replaced, never changed. */
  builtins: ReadonlyMap<string, Builtin>;
  /** What single builtins keep between calls, each under a key of its own. Values are replaced, never changed. */
  readonly notes: SharedMap<unknown>;
  readonly traps: Traps;
  #jobs: Jobs | undefined;
  /** The jobs that `jobs` lists in a pipeline or a substitution that has none of its own. */
  parentJobs: Jobs | undefined;

  /** `$0` */
  name: string;
  /** `$$` */
  readonly pid: number;
  readonly parentPid: number;
  /** How the shell was given its commands, for `$-`. */
  input: "c" | "s" | "" = "c";
  interactive = false;
  positional: readonly string[] = [];
  /** How often `set` has replaced them outside a function: if a sourced file does, they outlast it. */
  positionalSets = 0;
  /** `$?` */
  status = 0;
  /** `$?` before the latest `return`, which is what a `RETURN` trap sees. */
  statusBeforeReturn = 0;
  pipeStatus: number | readonly number[] = [];
  /** The command that began last, for `BASH_COMMAND`. */
  command: Statement | undefined;
  /** What the shell was started with: the text after `-c`, and its arguments. */
  invocation: { readonly text?: string; readonly args: readonly string[] } = { args: [] };
  /** The parameters when `extdebug` was first switched on, with which `BASH_ARGV` ends. */
  debuggedFrom: readonly string[] | undefined;
  /** The version of bash to behave as, such as 44, by `BASH_COMPAT`. */
  compatibility = 52;
  /** `$!` */
  lastBackground: number | undefined;
  /** `$_` */
  lastArgument = "/usr/bin/bash";
  /** The working directory by the path that it was entered by; `process.cwd` has its links resolved. */
  directory: string;
  /** What `pushd` has saved, newest first. */
  directoryStack: readonly string[] = [];
  /** How far `getopts` is into a cluster of options. Assigning `OPTIND` resets it. */
  getoptsOffset = 0;
  /** Entries of the environment whose names no variable can have. Programs still get them. */
  foreignEnvironment: ReadonlyMap<string, string> | undefined;
  /** Whether programs go without the variable `_`. */
  bare = false;
  bytewise = false;
  /** The state of `RANDOM`, once it has been used. `chosen` says that a script gave the seed. */
  random: { seed: number; last: number; readonly chosen: boolean } | undefined;
  startTime: number;

  frame: Frame | undefined;
  /** Nested functions, `eval`, `source` and traps together. */
  callDepth = 0;
  functionDepth = 0;
  sourceDepth = 0;
  loopDepth = 0;
  loopsToLeave = 0;
  subshellDepth = 0;
  substitutionDepth = 0;
  /** How often xtrace repeats the first character of `PS4`. */
  traceDepth = 1;
  /** Above 0 where a failure is tested, and so neither `errexit` nor the `ERR` trap applies. */
  testing = 0;
  /** The call depth of the command after a `!`. Its own failure is an answer, though one deeper inside it is not. */
  negatedAt = -1;
  /** Whether `command` is running a special builtin, which makes it an ordinary one. */
  underCommand = false;
  /** The status of the current command's last command substitution. */
  substitutionStatus: number | undefined;
  /** Descriptors of process substitutions, to close after the command that named them. */
  readonly substitutionDescriptors: number[] = [];
  /** The command after which this process has nothing left to do, so that a program may take its place. */
  lastCommand: object | undefined;
  /** Whether a compound command around this one has a pipe or a redirection as its input, which jobs then read too. */
  inputRedirected = false;
  /** Whether this is one stage of a pipeline. */
  inPipeline = false;
  /** Set after a bare `exec`, for its redirections to stay. */
  keepRedirections = false;
  /** Set by `local -`: the options to go back to when the function at that depth returns. */
  localOptions:
    | { readonly depth: number; readonly options: Options; readonly outer: ShellState["localOptions"] }
    | undefined;
  /** Whether a signal or unfinished output waits for the end of the current command. */
  needsAttention = false;
  /** Work that could not wait where it arose, in order. */
  readonly backlog: Task<unknown>[] = [];

  /** With a parent, this is a subshell: it takes the parent's state now, and `attach` gives it its own process. */
  constructor(process: Process, builtins: ReadonlyMap<string, Builtin>, parent?: ShellState) {
    this.process = process;
    this.budget = process.budget;
    this.builtins = builtins;
    this.options = parent?.options ?? defaultOptions;
    this.variables = new Variables(this, parent?.variables ?? initialBindings());
    this.functions = new SharedMap(parent?.functions);
    this.aliases = new SharedMap(parent?.aliases);
    this.hashed = new SharedMap(parent?.hashed);
    this.notes = new SharedMap(parent?.notes);
    this.traps = new Traps(this, parent?.traps);
    this.name = parent?.name ?? "bash";
    this.pid = parent?.pid ?? process.pid;
    this.parentPid = parent?.parentPid ?? process.parentPid;
    this.directory = parent?.directory ?? process.cwd;
    this.startTime = parent?.startTime ?? process.now();
    if (parent) this.#inherit(parent);
  }

  #inherit(parent: ShellState): void {
    this.input = parent.input;
    this.positional = parent.positional;
    this.command = parent.command;
    this.inputRedirected = parent.inputRedirected;
    this.invocation = parent.invocation;
    this.debuggedFrom = parent.debuggedFrom;
    this.compatibility = parent.compatibility;
    this.status = parent.status;
    this.pipeStatus = parent.pipeStatus;
    this.lastBackground = parent.lastBackground;
    this.lastArgument = parent.lastArgument;
    this.directoryStack = parent.directoryStack;
    this.getoptsOffset = parent.getoptsOffset;
    this.foreignEnvironment = parent.foreignEnvironment;
    this.bare = parent.bare;
    this.bytewise = parent.bytewise;
    this.frame = parent.frame;
    this.callDepth = parent.callDepth;
    this.functionDepth = parent.functionDepth;
    this.sourceDepth = parent.sourceDepth;
    this.loopDepth = parent.loopDepth;
    this.subshellDepth = parent.subshellDepth;
    this.substitutionDepth = parent.substitutionDepth;
    this.traceDepth = parent.traceDepth;
    this.testing = parent.testing;
    this.parentJobs = parent.listedJobs;
  }

  attach(process: Process): void {
    this.process = process;
    this.budget = process.budget;
  }

  get jobs(): Jobs {
    this.#jobs ??= new Jobs();
    return this.#jobs;
  }

  get listedJobs(): Jobs | undefined {
    return this.#jobs?.table.length ? this.#jobs : this.parentJobs;
  }

  get files(): Files {
    return this.process.files;
  }

  /** Whether an error in a special builtin ends the shell, as POSIX has it. */
  get specialErrorsAreFatal(): boolean {
    return this.options.posix && !this.interactive && !this.underCommand;
  }

  get line(): number {
    return this.process.site?.line ?? 0;
  }

  /** Sets these options and no others. */
  changeOptions(changes: Partial<Options>): void {
    this.options = { ...this.options, ...changes };
    this.variables.noteChange("SHELLOPTS");
    this.variables.noteChange("BASHOPTS");
  }

  /** Sets an option together with what follows from it. */
  setOption(name: OptionName, on: boolean): void {
    const { variables } = this;
    this.changeOptions({ [name]: on });
    if (name === "vi" && on) this.changeOptions({ emacs: false });
    if (name === "emacs" && on) this.changeOptions({ vi: false });
    if (name === "extdebug") this.changeOptions({ functrace: on, errtrace: on });
    if (name === "extdebug" && on && this.compatibility > 44) this.debuggedFrom ??= this.positional;
    if (name !== "posix") return;
    this.changeOptions({
      expand_aliases: on || this.interactive,
      shift_verbose: on,
      ...(on && { inherit_errexit: true }),
    });
    if (!on) variables.unset("POSIXLY_CORRECT");
    else if (variables.get("POSIXLY_CORRECT") === undefined) variables.set("POSIXLY_CORRECT", "y");
  }

  /** Writes to standard output, and gives `status`. A failure is thrown, for the builtin's caller to report. */
  print(data: Data, status = 0): Outcome {
    if (data.length > 64) this.budget.charge(data.length >> 6);
    const writing = this.process.descriptors.require(1).write(data);
    return writing === done ? status : statusAfter(writing, status);
  }

  /** Reports an error as bash does, after the script's name and the line. */
  warn(message: string): void {
    this.writeAside(2, this.diagnostic(message, this.line));
  }

  diagnostic(message: string, line: number): string {
    // `gnu_errfmt` does not apply to the messages of builtins.
    const terse = this.options.gnu_errfmt && !this.builtins.has(message.split(":", 1)[0]!);
    const place = this.interactive ? "" : terse ? `${line}:` : ` line ${line}:`;
    return `${this.frame?.source || this.name}:${place} ${abridge(message)}\n`;
  }

  /** `warn`, for a builtin to return. */
  fail(message: string, status = 1): number {
    this.warn(message);
    return status;
  }

  /** Writes a diagnostic without waiting; if the stream is full, the rest goes out when the command ends. */
  writeAside(descriptor: number, text: string): void {
    const stream = this.process.descriptors.get(descriptor);
    this.budget.charge(text.length >> 4);
    // Long text would be written in turns, and so its end would come after the command's own output.
    if (stream?.writable) this.finishSoon(writeAndClose(stream.retain(), isLong(text) ? encode(text) : text));
  }

  /** Runs a task now as far as it goes without waiting, and the rest when the current command ends. */
  finishSoon(task: Task<unknown>): void {
    if (task === done) return;
    const rest = this.backlog.length > 0 ? attempt(task) : start(attempt(task));
    if (!isTask(rest)) return;
    this.backlog.push(rest);
    this.needsAttention = true;
  }

  get(name: string): Value | undefined {
    return this.variables.get(name);
  }

  set(name: string, value: Scalar): void {
    this.variables.set(name, value);
  }

  setElement(name: string, key: Key, value: Scalar): void {
    this.variables.setElement(name, key, value);
  }

  special(name: string): string | undefined {
    if (name === "?") return `${this.status}`;
    if (name === "$") return `${this.pid}`;
    if (name === "0") return this.name;
    if (name === "!") return this.lastBackground?.toString();
    const letters = [...optionLetters].filter(([, option]) => this.options[option]).map(([letter]) => letter);
    if (this.interactive) letters.splice(letters.findLastIndex((letter) => letter >= "a" && letter < "i") + 1, 0, "i");
    return letters.join("") + this.input;
  }

  referent(name: string): string | undefined {
    return this.variables.referent(name);
  }

  attributes(name: string): string | undefined {
    const { variable } = this.variables.resolve(name);
    return variable && this.variables.lettersOf(variable);
  }

  isSet(name: string): boolean {
    const { variable } = this.variables.resolve(name);
    return variable !== undefined && this.variables.isSet(variable);
  }

  names(): string[] {
    return this.variables.list().flatMap(([name, variable]) => (this.variables.isSet(variable) ? [name] : []));
  }

  tilde(prefix: string): string | undefined {
    const { user } = this.process;
    if (prefix === "") return this.variables.text("HOME") ?? user.home;
    if (prefix === "+" || prefix === "-") return this.variables.text(prefix === "+" ? "PWD" : "OLDPWD");
    if (/^[+-]?\d+$/.test(prefix)) {
      const stack = [this.directory, ...this.directoryStack];
      return (prefix.startsWith("-") ? stack.reverse() : stack)[Math.abs(Number(prefix))];
    }
    if (prefix === user.name) return user.home;
    return prefix === "root" ? "/root" : undefined;
  }

  substituteCommand(node: CommandSubstitution): Eventually<string> {
    return substituteCommand(this, node.script);
  }

  substituteProcess(node: ProcessSubstitution): string {
    return substituteProcess(this, node);
  }

  expandPrompt(text: string): Eventually<string> {
    return expandPrompt(this, text);
  }
}

function* statusAfter(writing: Task<void>, status: number): Task<number> {
  yield* writing;
  return status;
}

function* writeAndClose(stream: Stream, data: Data): Task<void> {
  try {
    yield* stream.write(data);
  } finally {
    yield* stream.close();
  }
}
