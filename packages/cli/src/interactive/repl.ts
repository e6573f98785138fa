import { counted } from "@x/review/listing";
import {
  completionsOf,
  isIncomplete,
  type Prompter,
  promptOf,
  type RunOptions,
  type RunResult,
  type Shell,
} from "@x/shell";
import type { Workspace } from "@x/workspace";
import type { FlagValues } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { tell, write } from "../output.ts";
import { readChoice, wordQuestion } from "../permit/terminal.ts";
import { applyChanges, conclude, endJobs, refuseReviewClashes, type reviewFlags } from "../review/conclude.ts";
import { showReview } from "../review/show.ts";
import { chooseReport } from "../run/report.ts";
import { chooseSwitches } from "../run/settings.ts";
import { statusAfter, untilSignalled } from "../run/signals.ts";
import { explain, openFromFlags, type runFlags } from "../workspace/open.ts";
import { HistoryFile } from "./history-file.ts";
import { interrupted, LineEditor } from "./line-editor.ts";

type Flags = FlagValues<typeof runFlags & typeof reviewFlags>;

/** The shell at a prompt. Returns its exit status. */
export async function interact(flags: Flags, args: readonly string[], launch: Launch): Promise<number> {
  refuseReviewClashes(flags);
  const editor = new LineEditor(launch);
  const prompter: Prompter = async (question) => {
    editor.dropTypeAhead();
    const reply = await editor.read({ prompt: wordQuestion(question), signal: question.signal });
    if (reply === interrupted) process.emit("SIGINT");
    return readChoice(typeof reply === "string" ? reply : "");
  };
  const given = {
    purpose: flags.apply ? "apply" : "many-calls",
    interactive: true,
    limits: { timeoutMs: Number.POSITIVE_INFINITY },
    ...(launch.streams.stdin.isTTY && { prompter }),
  } as const;
  const workspace = await openFromFlags(flags, launch, given, flags.apply || flags.diff);
  const ending = untilSignalled(["SIGTERM", "SIGHUP"]);
  ending.addEventListener("abort", () => void workspace.close().finally(() => process.exit(statusAfter(ending))));
  try {
    const { value: shell, notes } = await workspace.call(async (lent) => lent);
    for (const note of notes) await tell(launch, note);
    const status = await new Prompt(workspace, shell, editor, launch).loop({ args, set: chooseSwitches(flags) });
    await endJobs(shell, launch);
    if (flags.apply || !(await offerChanges(workspace, editor, launch)))
      await conclude(workspace, flags, status, launch);
    return status;
  } finally {
    await workspace.close().catch((error) => Promise.reject(explain(error, flags.session)));
  }
}

class Prompt {
  readonly #workspace: Workspace;
  /** For the prompt and for completion, which change nothing. */
  readonly #shell: Shell;
  readonly #editor: LineEditor;
  readonly #launch: Launch;
  readonly #history: HistoryFile | undefined;

  constructor(workspace: Workspace, shell: Shell, editor: LineEditor, launch: Launch) {
    this.#workspace = workspace;
    this.#shell = shell;
    this.#editor = editor;
    this.#launch = launch;
    this.#history = launch.streams.stdin.isTTY ? new HistoryFile() : undefined;
  }

  async loop(start: RunOptions): Promise<number> {
    let result = await this.#run("", start);
    while (!result.exited) {
      const command = await this.#readCommand();
      if (command === undefined) await write(this.#launch.streams.stderr, "exit\n");
      result = await this.#run(command ?? "builtin exit");
      if (command === undefined) break;
    }
    return result.exitCode;
  }

  /** Reads lines until they make a complete command. Ctrl-C starts afresh. */
  async #readCommand(): Promise<string | undefined> {
    let text = "";
    do {
      const prompt = promptOf(this.#shell, text !== "");
      const line = await this.#editor.read({
        prompt,
        history: this.#history?.entries,
        complete: (typed) => {
          const { candidates, word } = completionsOf(this.#shell, typed);
          return [[...candidates], word];
        },
      });
      if (line === undefined) return text || undefined;
      if (line === interrupted) await write(this.#launch.streams.stderr, "^C\n");
      else this.#history?.add(line);
      text = line === interrupted ? "" : `${text}${line}\n`;
    } while (text.trim() === "" || isIncomplete(text));
    return text;
  }

  /** Ctrl-C stops the command, and not the shell. */
  async #run(command: string, options: RunOptions = {}): Promise<RunResult> {
    const controller = new AbortController();
    const { signal } = controller;
    const abort = (): void => controller.abort();
    process.on("SIGINT", abort);
    try {
      const output = chooseReport({ json: false }, this.#launch).options;
      const result = await this.#workspace.shell.run(command, {
        ...options,
        ...output,
        signal,
        stdin: Object.assign(this.#typedLines(signal), { isTTY: true }),
      });
      for (const note of result.notes) await tell(this.#launch, note);
      return result;
    } finally {
      process.off("SIGINT", abort);
      abort();
    }
  }

  async *#typedLines(signal: AbortSignal): AsyncGenerator<string> {
    while (!signal.aborted) {
      const line = await this.#editor.read({ prompt: "", signal });
      if (line === interrupted) process.emit("SIGINT");
      if (typeof line !== "string") return;
      yield `${line}\n`;
    }
  }
}

/** Shows what is pending, and tells whether the person had it applied. */
async function offerChanges(workspace: Workspace, editor: LineEditor, launch: Launch): Promise<boolean> {
  if (!launch.streams.stdin.isTTY || (await workspace.countChanges()) === 0) return false;
  const review = await workspace.review({ all: true });
  if (review.count === 0) return false;
  await showReview(review, launch, workspace.session);
  if (!(await editor.confirm(`Apply ${counted(review.count, "change")} to the disk?`))) return false;
  await applyChanges(workspace, review.changes.id, launch);
  return true;
}
