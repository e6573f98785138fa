import {
  andThen,
  ChunkDecoder,
  createPipe,
  type Data,
  done,
  type Eventually,
  isTask,
  normalizeInTurns,
  Sink,
  type Stream,
  type Task,
} from "@x/kernel";
import type { ProcessSubstitution, Script, Statement } from "@x/parser";
import { printCommand } from "@x/parser";
import { compileList } from "../compile/lists.ts";
import { compileRedirections, runRedirected } from "../compile/redirections.ts";
import { lastCommandOf } from "../compile/statements.ts";
import type { Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { runText } from "./source.ts";
import { connect, startSubshell, statusOfChild } from "./subshell.ts";
import { finish } from "./trap-handlers.ts";

const compiled = new WeakMap<Script, Step>();

const printed = new WeakMap<Script, string>();

/**
 * Bash reads a substitution again when it runs it, with the aliases of that moment. An alias that begins with its own
 * name is no reason to, since that is also what one looks like that has been expanded already.
 */
function textWithNewAliases({ options, aliases }: ShellState, script: Script): string | undefined {
  if (!options.expand_aliases || aliases.size === 0) return undefined;
  const text = printed.get(script) ?? script.body.map((statement) => printCommand(statement)).join("\n");
  printed.set(script, text);
  const names = text.split(/[;|&(\n]/).map(firstWord);
  return names.some((name) => firstWord(aliases.get(name) ?? name) !== name) ? text : undefined;
}

function firstWord(text: string): string {
  return text.trimStart().split(/[\s)]/, 1)[0]!;
}

function stepOf(shell: ShellState, script: Script): Step {
  const text = textWithNewAliases(shell, script);
  if (text !== undefined) return (subshell) => runText(subshell, text, { firstLine: shell.line });
  let step = compiled.get(script);
  if (!step) {
    step =
      compileFileRead(script.body) ?? (script.body.length > 0 ? compileList(script.body) : (shell) => finish(0, shell));
    compiled.set(script, step);
  }
  return step;
}

/** `$(<file)` */
function compileFileRead([command, ...others]: readonly Statement[]): Step | undefined {
  if (command?.type !== "SimpleCommand" || others.length + command.words.length + command.assignments.length > 0)
    return undefined;
  const [redirection, ...more] = command.redirections;
  if (redirection?.operator !== "<" || (redirection.descriptor ?? 0) !== 0 || more.length > 0) return undefined;
  const redirections = compileRedirections(command.redirections);
  return (shell) => runRedirected(shell, redirections, copyInput, fail);
}

function fail(shell: ShellState): number {
  shell.status = 1;
  return 1;
}

function* copyInput(shell: ShellState): Task<number> {
  const { stdin, descriptors } = shell.process;
  shell.status = 0;
  if ((yield* stdin.stat()).type === "directory") return 0;
  for (let chunk = yield* stdin.read(); chunk; chunk = yield* stdin.read()) yield* descriptors.require(1).write(chunk);
  return 0;
}

function startSubstitution(shell: ShellState, script: Script, descriptor: number, stream: Stream): ShellState {
  const subshell = startSubshell(shell, stepOf(shell, script));
  connect(subshell.process, descriptor, stream);
  subshell.budget.require("maxSubstitutionDepth", ++subshell.substitutionDepth);
  subshell.subshellDepth++;
  subshell.traceDepth++;
  subshell.lastCommand = lastCommandOf(script.body);
  return subshell;
}

/** Gathers what a command substitution writes. */
class Capture {
  #text = "";
  #held = 0;
  #decoder: ChunkDecoder | undefined;
  readonly #shell: ShellState;

  constructor(shell: ShellState) {
    this.#shell = shell;
  }

  receive(data: Data): Task<void> {
    this.#shell.budget.require("maxStringSize", this.#text.length + data.length);
    this.#shell.process.hold(data.length);
    this.#held += data.length;
    if (typeof data !== "string") this.#decoder ??= new ChunkDecoder();
    this.#text += typeof data === "string" ? (this.#decoder?.end() ?? "") + data : this.#decoder!.push(data);
    return done;
  }

  end(): Eventually<string> {
    this.#shell.process.hold(-this.#held);
    return andThen(normalizeInTurns(this.#text + (this.#decoder?.end() ?? "")), trim, this.#shell);
  }
}

function trim(output: string, shell: ShellState): string {
  let text = output;
  if (text.includes("\0")) {
    shell.warn("warning: command substitution: ignored null byte in input");
    text = text.replaceAll("\0", "");
  }
  let end = text.length;
  while (end > 0 && text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

/** `$(…)`: it ends when the commands have, and every job that they started has closed its output. */
export function* substituteCommand(shell: ShellState, script: Script): Task<string> {
  const capture = new Capture(shell);
  const sink = new Sink((data) => capture.receive(data));
  const subshell = startSubstitution(shell, script, 1, sink);
  const { errexit, inherit_errexit, verbose } = shell.options;
  if (verbose || (errexit && !inherit_errexit))
    subshell.changeOptions({ errexit: errexit && inherit_errexit, verbose: false });
  while (statusOfChild(shell, subshell.process) === undefined) yield shell.process.events;
  shell.status = shell.substitutionStatus = statusOfChild(shell, subshell.process)!;
  while (!sink.closed && shell.traps.fatalSignal === undefined) yield sink.ended;
  const text = capture.end();
  return isTask(text) ? yield* text : text;
}

/** Bash counts down from here for the descriptors of process substitutions and coprocesses. */
export function freeHighDescriptor(shell: ShellState, skipped = 0): number {
  const { descriptors } = shell.process;
  const next = (from: number): number => (from > 63 ? from + 1 : from > 10 ? from - 1 : 64);
  let descriptor = 63;
  for (let left = skipped; descriptors.get(descriptor) || left-- > 0; ) descriptor = next(descriptor);
  shell.budget.require("maxDescriptors", descriptors.size + 1);
  return descriptor;
}

/** `<(…)` and `>(…)` */
export function substituteProcess(shell: ShellState, { operator, script }: ProcessSubstitution): string {
  const { reader, writer } = createPipe();
  const [ours, theirs] = operator === "<" ? [reader, writer] : [writer, reader];
  const child = startSubstitution(shell, script, operator === "<" ? 1 : 0, theirs).process;

  const { jobs } = shell;
  jobs.remember({ id: 0, processes: [child], node: undefined, pipefail: false });
  jobs.substitutions.add(child);
  child.ended.watch(() => jobs.substitutions.delete(child));
  shell.lastBackground = child.pid;

  const descriptor = freeHighDescriptor(shell);
  shell.process.descriptors.swap(descriptor, ours);
  shell.substitutionDescriptors.push(descriptor);
  return `/dev/fd/${descriptor}`;
}

/** Closes the descriptors of the process substitutions after the first `count`. */
export function closeSubstitutions(shell: ShellState, count: number): void {
  for (const descriptor of shell.substitutionDescriptors.splice(count)) {
    shell.finishSoon(shell.process.descriptors.set(descriptor, undefined));
  }
}
