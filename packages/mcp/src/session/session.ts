import type { Answer, Question, Rule, Shell, ShellOptions } from "@x/shell";
import { type Aftermath, type CallOptions, type Workspace as ProjectWorkspace, reviewerOf } from "@x/workspace";
import { approve, requestFor } from "../approval/approve.ts";
import type { Approvals } from "../approval/typed-calls.ts";
import type { Settings } from "../config/settings.ts";
import { describeCall, type Loan, type Tool, type Turn } from "../tools/tool.ts";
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
  #workspace: Workspace | ProjectWorkspace | undefined;
  /** The latest that the workspace has made. */
  #equipped: EquippedShell | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #turn: Turn | undefined;
  #calls = 0;

  /** The workspace is opened by the first call. */
  constructor(settings: Settings, openWorkspace: OpenWorkspace, name?: string) {
    this.#settings = settings;
    this.#open = () => openWorkspace((options = {}) => this.#makeShell(options), name, this.#prompt);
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
    return this.#inTurn(async () => void (await this.#borrow(async () => {})));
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
    this.#equipped = equip(options, this.#settings, this.#prompt);
    return this.#equipped.shell;
  }

  async #perform(tool: Tool, input: unknown, caller: Caller): Promise<ToolResult> {
    if (caller.signal.aborted) return cancelled;
    const notes = new Set<string>();
    const {
      value,
      notes: news,
      unsaved,
    } = await this.#borrow(
      async (loan) => {
        this.#turn = { ...loan, settings: this.#settings, approvals: this.#approvals, caller, notes };
        const result = await tool.run(input, this.#turn).catch((error) => failureOf(tool, error));
        this.#turn = undefined;
        return result;
      },
      describeCall(tool, input),
    );
    const text = [value.text, ...notes, ...news.map((note) => `[${note}]`)].join("\n");
    return { text, failed: Boolean(value.failed || unsaved) };
  }

  async #borrow<T>(
    work: (loan: Loan) => Promise<T>,
    options?: CallOptions,
  ): Promise<{ readonly value: T } & Aftermath> {
    this.#workspace ??= await this.#open();
    const workspace = this.#workspace;
    if ("call" in workspace) {
      return workspace.call((shell) => {
        this.#equipped = { shell, fs: workspace.fileSystem, policy: workspace.policy };
        return work({ ...this.#equipped, reviewer: workspace, undoer: workspace, session: workspace.session });
      }, options);
    }
    const value = await workspace.use(async (shell) => {
      if (shell !== this.#equipped?.shell) throw new Error("the workspace must lend the last shell from makeShell");
      return work({ ...this.#equipped, reviewer: reviewerOf(shell, this.#equipped.policy), session: undefined });
    });
    return { value, notes: [] };
  }

  /** A background job may ask between calls, when there is nobody to hear it. */
  readonly #prompt = (question: Question): Answer | Promise<Answer> =>
    this.#turn ? approve(requestFor(question), this.#turn) : "deny-once";

  #remember(tool: Tool, input: unknown, start: number, { text, failed = false }: ToolResult): void {
    const timing = { startedAt: new Date(start).toISOString(), durationMs: Date.now() - start };
    const records = [...this.#history, { tool: tool.name, arguments: input, ...timing, failed, output: text }];
    this.#history = records.slice(Math.max(0, records.length - this.#settings.historySize));
  }
}

function failureOf({ name }: Tool, { message }: Error): ToolResult {
  return { text: message.startsWith(`${name}: `) ? message : `${name}: ${message}`, failed: true };
}
