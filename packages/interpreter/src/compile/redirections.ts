import type { Expansion } from "@x/expand";
import { compileFields, compileQuoted, compileString, ExpansionError } from "@x/expand";
import {
  andThen,
  attempt,
  done,
  type Eventually,
  isLong,
  isTask,
  type OpenMode,
  type Stream,
  SystemError,
  streamOf,
  streamOfLongText,
  type Task,
  toTask,
} from "@x/kernel";
import type { HereDocument, Redirect, Redirection, WordPart } from "@x/parser";
import { reportFailure } from "../run/subshell.ts";
import { guarded, type Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { assignReference, resolveReference } from "../variables/assign.ts";
import { isArray } from "../variables/variable.ts";

/** A redirection that cannot be made. The command is not run, and its status is 1. */
class RedirectionFailure {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

function ambiguous(written: string): RedirectionFailure {
  return new RedirectionFailure(`${written}: ambiguous redirect`);
}

/** The descriptors that one command's redirections have changed, and what they were. */
class Changes {
  readonly shell: ShellState;
  readonly #saved: { readonly descriptor: number; readonly stream: Stream | undefined }[] = [];

  constructor(shell: ShellState) {
    this.shell = shell;
  }

  /** Takes over the reference to the stream. */
  set(descriptor: number, stream: Stream | undefined): void {
    this.#saved.push({ descriptor, stream: this.shell.process.descriptors.swap(descriptor, stream) });
  }

  /** Gives the stream to a numbered descriptor, or to a free one whose number goes into a variable and which stays. */
  install(descriptor: number | string, stream: Stream): Task<void> {
    const { budget, process } = this.shell;
    budget.require("maxDescriptors", process.descriptors.size + 1);
    if (typeof descriptor === "string") return this.#installNamed(descriptor, stream);
    this.set(descriptor, stream);
    return done;
  }

  *#installNamed(descriptor: string, stream: Stream): Task<void> {
    const { shell } = this;
    const { descriptors } = shell.process;
    let free = 10;
    while (descriptors.get(free)) free++;
    try {
      assignReference(shell, (yield* toTask(resolveReference(shell, descriptor)))!, free);
    } catch (error) {
      yield* stream.close();
      if (!(error instanceof ExpansionError)) throw error;
      shell.warn(error.message);
      throw new RedirectionFailure(`${descriptor}: cannot assign fd to variable`);
    }
    if (shell.options.varredir_close) this.set(free, stream);
    else descriptors.swap(free, stream);
  }

  /** Puts the descriptors back, unless `exec` asked to keep them. Gives the first error in closing a file. */
  *end(): Task<SystemError | undefined> {
    const { shell } = this;
    const keep = shell.keepRedirections;
    shell.keepRedirections = false;
    const saved = this.#saved;
    const unused: Stream[] = [];
    for (let change = saved.pop(); change; change = saved.pop()) {
      const stream = keep ? change.stream : shell.process.descriptors.swap(change.descriptor, change.stream);
      if (stream) unused.push(stream);
    }
    let failure: SystemError | undefined;
    for (let index = 0; index < unused.length; index++) {
      const closing = unused[index]!.close();
      const error = closing === done ? undefined : yield* attempt(closing);
      if (error) failure ??= error;
    }
    return failure;
  }
}

type Apply = (changes: Changes) => Task<void>;

/** A command's redirections, and what can be told of them from the text. */
export interface Redirections {
  readonly steps: readonly Apply[];
  /** Whether one replaces standard input. */
  readonly feedInput: boolean;
  /** Whether one is written as in `{name}>file`. */
  readonly nameDescriptor: boolean;
  /** Whether making them may assign to a variable. */
  readonly mayAssign: boolean;
}

export function compileRedirections(nodes: readonly Redirection[]): Redirections {
  return {
    steps: nodes.map((node) => (node.type === "HereDocument" ? compileHereDocument(node) : compileRedirect(node))),
    feedInput: nodes.some(({ operator, descriptor = 0 }) => operator[0] === "<" && descriptor === 0),
    nameDescriptor: nodes.some(namesDescriptor),
    mayAssign: nodes.some(mayAssign),
  };
}

function namesDescriptor({ descriptor }: Redirection): boolean {
  return typeof descriptor === "string";
}

function mayAssign(redirection: Redirection): boolean {
  if (namesDescriptor(redirection)) return true;
  return (redirection.type === "HereDocument" ? redirection.body : redirection.target).parts.some(partMayAssign);
}

function partMayAssign(part: WordPart): boolean {
  if (part.type === "DoubleQuoted") return part.parts.some(partMayAssign);
  if (part.type === "ArithmeticExpansion") return /=|\+\+|--/.test(part.expression.text);
  return part.type === "Parameter" && part.operation?.kind === "Default" && part.operation.operator === "=";
}

/**
 * Runs `body` with the redirections in force. If one cannot be made, says why and runs `onFailure` instead. Bash makes a
 * program's redirections in the new process, so an expansion that fails there fails only that command.
 */
export function* runRedirected(
  shell: ShellState,
  { steps }: Redirections,
  body: Step,
  onFailure: Step,
  forProgram = false,
): Task<number> {
  const changes = new Changes(shell);
  let result: number | undefined;
  let closing: SystemError | undefined;
  try {
    for (let index = 0; index < steps.length; index++) yield* steps[index]!(changes);
    const outcome = body(shell);
    result = typeof outcome === "number" ? outcome : yield* outcome;
  } catch (error) {
    result = reportWhileRedirected(shell, error, forProgram);
  } finally {
    closing = yield* changes.end();
  }
  if (closing) shell.warn(`write error: ${closing.message}`);
  return result !== undefined && (result < 0 || !closing) ? result : yield* toTask(onFailure(shell));
}

/** A message belongs on the redirected stderr. Gives the command's status, or none if a redirection failed. */
function reportWhileRedirected(shell: ShellState, error: unknown, forProgram: boolean): number | undefined {
  if (error instanceof RedirectionFailure) {
    shell.warn(error.message);
    return undefined;
  }
  if (!(error instanceof ExpansionError) || error.message === "") throw error;
  if (!forProgram) {
    shell.warn(error.message);
    throw new ExpansionError("", error.aborts);
  }
  reportFailure(shell, error);
  return shell.status;
}

function compileHereDocument({ descriptor = 0, body }: HereDocument): Apply {
  const expand = compileQuoted(body);
  return (changes) => feed(changes, descriptor, expand, "");
}

function* feed(
  changes: Changes,
  descriptor: number | string,
  expand: (shell: ShellState) => string | Task<string>,
  ending: string,
): Task<void> {
  const expanding = expand(changes.shell);
  const text = isTask(expanding) ? yield* expanding : expanding;
  changes.shell.budget.require("maxHereDocumentSize", text.length);
  changes.shell.budget.charge(text.length >> 6);
  yield* changes.install(descriptor, isLong(text) ? yield* streamOfLongText(text + ending) : streamOf(text + ending));
}

function compileRedirect(node: Redirect): Apply {
  const descriptor = node.descriptor ?? (node.operator.startsWith("<") ? 0 : 1);
  if (node.operator === "<<<") {
    const expand = compileString(node.target);
    return (changes) => feed(changes, descriptor, expand, "\n");
  }
  const fields = compileFields([node.target]);
  let whole: Expansion<string> | undefined;
  const expand = (shell: ShellState): Eventually<string[]> => {
    if (!shell.options.posix) return fields(shell);
    // POSIX neither splits nor globs the word.
    whole ??= compileString(node.target);
    return andThen(whole(shell), (text) => [text]);
  };
  return (changes) => redirect(changes, node, descriptor, expand);
}

function* redirect(
  changes: Changes,
  node: Redirect,
  descriptor: number | string,
  expand: (shell: ShellState) => string[] | Task<string[]>,
): Task<void> {
  const { shell } = changes;
  const expanding = expand(shell);
  const fields = isTask(expanding) ? yield* expanding : expanding;
  if (fields.length !== 1) throw ambiguous(node.target.text);
  const target = fields[0]!;
  const duplicates = node.operator === "<&" || node.operator === ">&";
  if (duplicates && /^\d*-?$/.test(target)) return yield* duplicate(changes, descriptor, target, node.target.text);
  if (duplicates && (node.operator === "<&" || descriptor !== 1)) throw ambiguous(node.target.text);

  const stream = yield* attempt(openTarget(shell, target, node.operator));
  if (stream instanceof SystemError) throw new RedirectionFailure(`${target}: ${stream.message}`);
  yield* changes.install(descriptor, stream);
  if (duplicates || node.operator.startsWith("&")) changes.set(2, stream.retain());
}

function openModeOf(operator: Redirect["operator"]): OpenMode {
  if (operator === "<") return "read";
  if (operator === "<>") return "update";
  return operator.endsWith(">>") ? "append" : "write";
}

function openTarget(shell: ShellState, path: string, operator: Redirect["operator"]): Task<Stream> {
  const how = openModeOf(operator);
  const guards = how === "write" && operator !== ">|" && shell.options.noclobber;
  return guards ? openUnlessFile(shell, path) : shell.files.openDescriptor(path, how);
}

function* openUnlessFile({ files }: ShellState, path: string): Task<Stream> {
  if ((yield* files.probe(path))?.type === "file") throw new SystemError("EEXIST", "cannot overwrite existing file");
  return yield* files.openDescriptor(path, "write");
}

/** `n>&m`, `n>&m-` and `n>&-` */
function* duplicate(changes: Changes, descriptor: number | string, target: string, written: string): Task<void> {
  const { shell } = changes;
  if (target === "-") {
    if (typeof descriptor === "number") return changes.set(descriptor, undefined);
    return yield* shell.process.descriptors.set(yield* descriptorIn(shell, descriptor), undefined);
  }
  const source = Number.parseInt(target, 10);
  if (source === descriptor) return;
  const stream = shell.process.descriptors.get(source);
  if (!stream) throw new RedirectionFailure(`${written.replace(/-$/, "")}: Bad file descriptor`);
  yield* changes.install(descriptor, stream.retain());
  if (target.endsWith("-")) changes.set(source, undefined);
}

function* descriptorIn(shell: ShellState, variable: string): Task<number> {
  const { name, key = 0 } = (yield* toTask(resolveReference(shell, variable)))!;
  const value = shell.variables.get(name);
  const text = `${isArray(value) ? value.get(key) : value}`;
  if (!/^\d+$/.test(text)) throw ambiguous(variable);
  return Number(text);
}

/** Lets the jobs that `body` starts read its input. */
export function withInputRedirected(body: Step): Step {
  return (shell) => {
    const before = shell.inputRedirected;
    shell.inputRedirected = true;
    return guarded(shell, body, restoreInputRedirected, before);
  };
}

function restoreInputRedirected(shell: ShellState, before: boolean): void {
  shell.inputRedirected = before;
}
