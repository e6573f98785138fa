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
import type { FlagValues } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { write } from "../output.ts";
import { readChoice, wordQuestion } from "../permit/terminal.ts";
import { applyChanges, conclude, purposeOf, type reviewFlags } from "../review/conclude.ts";
import { showPatch } from "../review/show.ts";
import { openShell, type preparationFlags } from "../run/prepare.ts";
import { chooseReport } from "../run/report.ts";
import { chooseSwitches } from "../run/settings.ts";
import { Workspace } from "../workspace/workspace.ts";
import { HistoryFile } from "./history-file.ts";
import { interrupted, LineEditor } from "./line-editor.ts";

type Flags = FlagValues<typeof preparationFlags & typeof reviewFlags>;

/** The shell at a prompt. Returns its exit status. */
export async function interact(flags: Flags, args: readonly string[], launch: Launch): Promise<number> {
  const editor = new LineEditor(launch);
  const workspace = new Workspace(flags, launch, purposeOf(flags));
  const prompter: Prompter = async (question) => {
    editor.dropTypeAhead();
    const reply = await editor.read({ prompt: wordQuestion(question), signal: question.signal });
    if (reply === interrupted) process.emit("SIGINT");
    return readChoice(typeof reply === "string" ? reply : "");
  };
  const limit = { timeoutMs: Number.POSITIVE_INFINITY, ...flags.limit };
  const shell = await openShell({ ...flags, limit }, workspace, launch, {
    interactive: true,
    isPassing: true,
    prompter: launch.streams.stdin.isTTY ? prompter : undefined,
  });
  const prompt = new Prompt(shell, editor, launch);
  const status = await prompt.loop({ args, set: chooseSwitches(flags) }).finally(() => shell.dispose());
  if (flags.apply || !(await offerChanges(shell, workspace, editor, launch)))
    await conclude(shell, workspace, flags, status, launch);
  return status;
}

class Prompt {
  readonly #shell: Shell;
  readonly #editor: LineEditor;
  readonly #launch: Launch;
  readonly #history: HistoryFile | undefined;

  constructor(shell: Shell, editor: LineEditor, launch: Launch) {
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
      return await this.#shell.run(command, {
        ...options,
        ...output,
        signal,
        stdin: Object.assign(this.#typedLines(signal), { isTTY: true }),
      });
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
async function offerChanges(shell: Shell, workspace: Workspace, editor: LineEditor, launch: Launch): Promise<boolean> {
  if (!launch.streams.stdin.isTTY || (await workspace.countChanges()) === 0) return false;
  const changes = await shell.changes();
  await showPatch(changes, launch);
  editor.dropTypeAhead();
  const reply = await editor.read({
    prompt: `Apply ${counted(changes.files.length + changes.git.length, "change")} to the disk? [y/N] `,
  });
  if (typeof reply !== "string" || !/^y(es)?$/i.test(reply.trim())) return false;
  await workspace.session?.save(shell, workspace.layout);
  await applyChanges(shell, workspace, { id: changes.id }, launch);
  return true;
}
