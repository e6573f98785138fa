import { signals } from "@x/kernel";
import type { Statement } from "@x/parser";
import type { ShellState } from "./state.ts";

/** A signal's number, or one of the shell's own conditions. */
export type TrapName = number | "EXIT" | "DEBUG" | "ERR" | "RETURN";

/** Signals that end a shell only after its `EXIT` trap has run. */
const terminating = [signals.HUP, signals.INT, signals.TERM, signals.PIPE, signals.ALRM, signals.USR1, signals.USR2];

const noActions: ReadonlyMap<TrapName, string> = new Map();
const noNames: readonly TrapName[] = [];

/** The traps of one shell, and the signals that wait for it to finish a command. */
export class Traps {
  /** The command of each trap; an empty one ignores its signal. It is replaced, never changed. */
  actions = noActions;
  /** A subshell lists its parent's traps, without running them, until it sets one of its own. */
  inherited: ReadonlyMap<TrapName, string> | undefined;
  readonly pending: number[] = [];
  running = noNames;
  /** The command that the running trap interrupted. */
  interrupted: Statement | undefined;
  /** Signals that were ignored when the shell started, which it can neither trap nor reset. */
  ignoredOnEntry = noNames;
  /** `$?` when the running trap began, which a bare `exit` there keeps. */
  statusBefore: number | undefined;
  /** The call in which `errexit` struck. The `EXIT` trap sees its name and arguments, though not its locals. */
  failedCall: Pick<ShellState, "frame" | "positional" | "functionDepth"> | undefined;
  /** A signal that has told the shell to end. */
  fatalSignal: number | undefined;
  /** Whether there is a `DEBUG` trap, which every command has to ask. */
  debugging = false;
  /** A pipeline's simple command, for which the parent runs the `DEBUG` and `ERR` traps. */
  handledByParent: object | undefined;
  readonly #shell: ShellState;

  constructor(shell: ShellState, parent?: Traps) {
    this.#shell = shell;
    if (!parent || (parent.actions.size === 0 && !parent.inherited)) return;
    this.inherited = parent.inherited ?? parent.actions;
    this.ignoredOnEntry = parent.ignoredOnEntry;
    const { errtrace, functrace } = shell.options;
    const passesOn = ([name, action]: [TrapName, string]): boolean =>
      name === "ERR" ? errtrace : name === "DEBUG" || name === "RETURN" ? functrace : action === "";
    this.actions = new Map([...parent.actions].filter(passesOn));
    this.running = parent.running.filter((name) => name === "DEBUG" || name === "ERR");
    this.interrupted = parent.interrupted;
    this.debugging = this.actions.has("DEBUG");
  }

  /** Sets a trap, or with `undefined` resets it. */
  set(name: TrapName, action: string | undefined): void {
    this.inherited = undefined;
    const actions = new Map(this.actions);
    if (action === undefined) actions.delete(name);
    else actions.set(name, action);
    this.actions = actions;
    if (name === "DEBUG") this.debugging = action !== undefined;
    this.#installFor(name);
  }

  /** The command to run for one of the shell's own conditions now, if any. */
  due(name: "DEBUG" | "ERR" | "RETURN"): string | undefined {
    const action = this.actions.get(name);
    if (!action || this.running.includes(name)) return undefined;
    return this.handledByParent && this.handledByParent === this.#shell.process.site?.node ? undefined : action;
  }

  /** Tells a new process of the same shell how to treat signals. */
  installAll(): void {
    if (this.actions.size === 0) return;
    for (const name of this.actions.keys()) this.#installFor(name);
  }

  /** Whether something is still to run after the shell's last command. */
  get needsShell(): boolean {
    if (this.actions.size === 0) return false;
    for (const action of this.actions.values()) if (action !== "") return true;
    return false;
  }

  #ignored(signal: number): boolean {
    return this.#shell.process.dispositions.get(signal) === "ignore";
  }

  #installFor(name: TrapName): void {
    if (typeof name === "number") this.#install(name);
    if (name === "EXIT") for (const signal of terminating) if (!this.#ignored(signal)) this.#install(signal);
  }

  #install(signal: number): void {
    const { dispositions } = this.#shell.process;
    const action = this.actions.get(signal);
    const delaysEnd = this.actions.has("EXIT") && (terminating as number[]).includes(signal);
    if (action === "") dispositions.set(signal, "ignore");
    else if (action !== undefined || delaysEnd) dispositions.set(signal, () => this.#receive(signal));
    else dispositions.delete(signal);
  }

  #receive(signal: number): void {
    if (!this.actions.has(signal)) this.fatalSignal ??= signal;
    else if (signal === signals.CHLD || !this.pending.includes(signal)) this.pending.push(signal);
    this.#shell.needsAttention = true;
  }
}
