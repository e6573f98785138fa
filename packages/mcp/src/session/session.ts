import { beforeRemarks, cutMiddle, failureOf, fits, type Room } from "@x/agents/internal";
import type { Rule, Shell, ShellOptions } from "@x/shell";
import type { Aftermath, CallOptions, Workspace } from "@x/workspace";
import { reviewerOf } from "@x/workspace/internal";
import { QuestionBoard } from "@x/workspace/sessions";
import { Questions } from "../approval/questions.ts";
import type { Approvals } from "../approval/typed-calls.ts";
import type { Settings } from "../config/settings.ts";
import { describeCall, type Loan, type Tool, type Turn } from "../tools/tool.ts";
import type { Caller, ToolResult } from "./call.ts";
import { type EquippedShell, equip } from "./equip.ts";
import { Overrun } from "./overrun.ts";
import { Queue } from "./queue.ts";
import type { OpenWorkspace, ShellLender } from "./workspace.ts";

interface CallRecord {
  readonly tool: string;
  readonly arguments: unknown;
  readonly startedAt: string;
  readonly durationMs: number;
  readonly failed: boolean;
  readonly output: string;
}

const cancelled: ToolResult = { text: "The call was cancelled.", failed: true };
const notStarted: ToolResult = {
  text: "Not run: an earlier call took all the time that this one had. Call again.",
  failed: true,
};
const longCallMs = 500;
const pollMs = 50;

/** One client's shell and recent calls. Calls take turns. */
export class Session {
  readonly #settings: Settings;
  readonly #open: () => ReturnType<OpenWorkspace>;
  readonly #approvals: Approvals = { tools: new Set(), learnt: [] };
  readonly #board: QuestionBoard;
  readonly #closing = new AbortController();
  readonly #questions = new Questions(this.#closing.signal);
  #history: CallRecord[] = [];
  #workspace: ShellLender | Workspace | undefined;
  /** The latest that the workspace has made. */
  #equipped: EquippedShell | undefined;
  readonly #queue = new Queue();
  readonly #overrun = new Overrun();
  #turn: Turn | undefined;
  #turnBegan = 0;

  /** The workspace is opened by the first call. */
  constructor(settings: Settings, openWorkspace: OpenWorkspace, name?: string) {
    this.#settings = settings;
    this.#board = new QuestionBoard(settings.root);
    this.#open = () => openWorkspace((options = {}) => this.#makeShell(options), name, this.#questions.prompt);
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
    return this.#queue.size > 0;
  }

  /** Never rejects: whatever goes wrong is told to the model. */
  async call(tool: Tool, input: unknown, caller: Caller): Promise<ToolResult> {
    const { text, failed } = await this.#overrun.serve(tool, input, caller, async (given) => {
      const start = Date.now();
      const signal = AbortSignal.any([given.signal, this.#closing.signal]);
      const outcome = await this.#schedule(tool, input, { ...given, signal }).catch((error) =>
        failureOf(tool.name, error),
      );
      this.#remember(tool, input, start, outcome);
      return outcome;
    });
    // Tools keep to the room themselves, but notes come on top.
    return { text: fitted(text, caller.room), failed };
  }

  /** Opens the workspace and uses it for nothing, so that it exists. */
  async establish(): Promise<void> {
    const earlier = this.#queue.emptied;
    const place = this.#queue.join();
    await earlier.then(() => this.#borrow(async () => {})).finally(place.leave);
  }

  /** Stops the current call, and waits for it before the workspace is closed. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#queue.emptied;
    const workspace = this.#workspace;
    this.#workspace = undefined;
    await this.#board.close();
    await workspace?.close();
  }

  /** A read keeps its place behind a short call, whose writes it may be after, but not behind a long one. */
  async #schedule(tool: Tool, input: unknown, caller: Caller): Promise<ToolResult> {
    const place = this.#queue.join();
    try {
      let isFirst = false;
      while (!isFirst) {
        isFirst = await place.isFirstWithin(pollMs);
        if (caller.signal.aborted) return cancelled;
        if (caller.overdue?.aborted) return notStarted;
        if (tool.read && this.#turn && Date.now() - this.#turnBegan > longCallMs)
          return await this.#readBeside(this.#turn, tool, input, caller);
      }
      return await this.#perform(tool, input, caller);
    } finally {
      place.leave();
    }
  }

  #turnOf(loan: Loan, caller: Caller): Turn {
    const { signal, room, overdue } = caller;
    const onOutput = (text: string): void => {
      const line = text.slice(-200).trimEnd().split("\n").at(-1);
      if (line) caller.report(line);
    };
    const settings = this.#settings;
    const call = { root: settings.root, signal, room, overdue, onOutput };
    return { ...loan, ...call, settings, approvals: this.#approvals, caller, notes: this.#questions.notes };
  }

  /** A project's own `withFiles` merges the disk's changes first. */
  #readBeside(turn: Turn, tool: Tool, input: unknown, caller: Caller): Promise<ToolResult> {
    const { shell, root, reviewer, undoer } = turn;
    const source = "call" in this.#workspace! ? this.#workspace.shell : shell;
    const withFiles: Shell["withFiles"] = (work, options) => source.withFiles(work, { ...options, atOnce: true });
    const glance = { shell: { withFiles }, root, room: caller.room, signal: caller.signal, reviewer, undoer };
    const read = () => tool.read!(input, glance).catch((error) => failureOf(tool.name, error));
    return this.#questions.during({ ...turn, caller }, read);
  }

  #makeShell(options: ShellOptions): Shell {
    this.#equipped = equip(options, this.#settings, this.#questions.prompt);
    return this.#equipped.shell;
  }

  async #perform(tool: Tool, input: unknown, caller: Caller): Promise<ToolResult> {
    const { value, notes, unsaved } = await this.#borrow(
      (loan) => {
        const turn = this.#turnOf(loan, caller);
        [this.#turn, this.#turnBegan] = [turn, Date.now()];
        const run = () => tool.run(input, turn).catch((error) => failureOf(tool.name, error));
        return this.#questions.during(turn, run).finally(() => (this.#turn = undefined));
      },
      describeCall(tool, input),
    );
    const text = [value.text, ...notes.map((note) => `[${note}]`)].join("\n");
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
        const board = this.#settings.writes === "memory" ? undefined : this.#board;
        const { session, sandbox } = workspace;
        return work({ ...this.#equipped, reviewer: workspace, undoer: workspace, session, board, sandbox });
      }, options);
    }
    const value = await workspace.use(async (shell) => {
      if (shell !== this.#equipped?.shell) throw new Error("the workspace must lend the last shell from makeShell");
      return work({ ...this.#equipped, reviewer: reviewerOf(shell, this.#equipped.policy), session: undefined });
    });
    return { value, notes: [] };
  }

  #remember(tool: Tool, input: unknown, start: number, { text, failed = false }: ToolResult): void {
    const timing = { startedAt: new Date(start).toISOString(), durationMs: Date.now() - start };
    const records = [...this.#history, { tool: tool.name, arguments: input, ...timing, failed, output: text }];
    this.#history = records.slice(Math.max(0, records.length - this.#settings.historySize));
  }
}

function fitted(text: string, room: Room): string {
  const anyLines = { ...room, lines: Infinity };
  return fits(text, anyLines) ? text : cutMiddle(text, beforeRemarks(anyLines));
}
