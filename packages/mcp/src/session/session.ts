import type { Answer, Question, Rule, Shell, ShellOptions } from "@x/shell";
import { approve, requestFor } from "../approval/approve.ts";
import type { Approvals } from "../approval/typed-calls.ts";
import type { Settings } from "../config/settings.ts";
import type { Tool, Turn } from "../tools/tool.ts";
import type { Caller, ToolResult } from "./call.ts";
import { type EquippedShell, equip } from "./equip.ts";
import type { OpenWorkspace, Workspace } from "./workspace.ts";

interface CallRecord {
  readonly tool: string;
  readonly arguments: unknown;
  readonly startedAt: string;
  readonly durationMs: number;
  readonly failed: boolean;
  readonly output: string;
}

const cancelled: ToolResult = { text: "The call was cancelled.", failed: true };

/** One client's shell and recent calls. Calls take turns, so a question always belongs to exactly one of them. */
export class Session {
  readonly #settings: Settings;
  readonly #open: () => ReturnType<OpenWorkspace>;
  readonly #approvals: Approvals = { tools: new Set(), learnt: [] };
  readonly #closing = new AbortController();
  #history: CallRecord[] = [];
  #workspace: Workspace | undefined;
  /** The latest that the workspace has made. */
  #equipped: EquippedShell | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #turn: Turn | undefined;
  #calls = 0;

  /** The workspace is opened by the first call. */
  constructor(settings: Settings, openWorkspace: OpenWorkspace, name?: string) {
    this.#settings = settings;
    this.#open = () => openWorkspace((options = {}) => this.#makeShell(options), name);
  }

  /** Oldest first. */
  get history(): readonly CallRecord[] {
    return this.#history;
  }

  /** What the person has allowed for the session. */
  get approved(): { readonly tools: readonly string[]; readonly rules: readonly Rule[] } {
    const { tools, learnt } = this.#approvals;
    return { tools: [...tools], rules: [...(this.#equipped?.shell.learntRules() ?? []), ...learnt] };
  }

  get busy(): boolean {
    return this.#calls > 0;
  }

  /** Never rejects: whatever goes wrong is told to the model. */
  call(tool: Tool, input: unknown, caller: Caller): Promise<ToolResult> {
    return this.#inTurn(async () => {
      const start = Date.now();
      const signal = AbortSignal.any([caller.signal, this.#closing.signal]);
      const outcome = await this.#perform(tool, input, { ...caller, signal }).catch((error) => failureOf(tool, error));
      this.#remember(tool, input, start, outcome);
      return outcome;
    });
  }

  /** Opens the workspace and uses it for nothing, so that it exists. */
  establish(): Promise<void> {
    return this.#inTurn(async () => {
      this.#workspace ??= await this.#open();
      await this.#workspace.use(async () => {});
    });
  }

  /** Stops the current call, and waits for it before the workspace is closed. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#queue;
    const workspace = this.#workspace;
    this.#workspace = undefined;
    await workspace?.close();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    this.#calls++;
    const result = this.#queue.then(work).finally(() => this.#calls--);
    this.#queue = result.catch(() => {});
    return result;
  }

  #makeShell(options: ShellOptions): Shell {
    this.#equipped = equip(options, this.#settings, (question) => this.#prompt(question));
    return this.#equipped.shell;
  }

  async #perform(tool: Tool, input: unknown, caller: Caller): Promise<ToolResult> {
    if (caller.signal.aborted) return cancelled;
    this.#workspace ??= await this.#open();
    const workspace = this.#workspace;
    return workspace.use(async (shell) => {
      if (shell !== this.#equipped?.shell) throw new Error("the workspace must lend the last shell from makeShell");
      const lasting = { workspace, settings: this.#settings, approvals: this.#approvals };
      const turn: Turn = { ...this.#equipped, ...lasting, caller, notes: new Set() };
      this.#turn = turn;
      const { text, failed = false } = await tool.run(input, turn).catch((error) => failureOf(tool, error));
      this.#turn = undefined;
      return { text: [text, ...turn.notes].join("\n"), failed };
    });
  }

  /** A background job may ask between calls, when there is nobody to hear it. */
  #prompt(question: Question): Answer | Promise<Answer> {
    return this.#turn ? approve(requestFor(question), this.#turn) : "deny-once";
  }

  #remember(tool: Tool, input: unknown, start: number, { text, failed = false }: ToolResult): void {
    const timing = { startedAt: new Date(start).toISOString(), durationMs: Date.now() - start };
    const records = [...this.#history, { tool: tool.name, arguments: input, ...timing, failed, output: text }];
    this.#history = records.slice(Math.max(0, records.length - this.#settings.historySize));
  }
}

function failureOf({ name }: Tool, { message }: Error): ToolResult {
  return { text: message.startsWith(`${name}: `) ? message : `${name}: ${message}`, failed: true };
}
