import { randomBytes } from "node:crypto";
import type { RunResult } from "@x/shell";
import type { ToolResult } from "../session/call.ts";
import type { Turn } from "./tool.ts";

const outputDirectory = "/tmp/nacre-output";
const keptOutputs = 8;

/** A few very long lines must not flood the model either. */
export function characterLimit(maxLines: number): number {
  return Math.max(4096, maxLines * 32);
}

/** The start and the end of a text, in whole lines where it has them, or `undefined` if all of it fits. */
function cutMiddle(text: string, maxLines: number): { head: string; tail: string } | undefined {
  const half = Math.floor(characterLimit(maxLines) / 2);
  if (text.length <= 2 * half && countLines(text) <= maxLines) return undefined;
  const first = text.slice(0, half).split(/(?<=\n)/);
  if (first.length > 1 && !first.at(-1)!.endsWith("\n")) first.pop();
  const head = first.slice(0, Math.ceil(maxLines / 2)).join("");
  const last = text.slice(Math.max(head.length, text.length - half)).split(/(?<=\n)/);
  if (last.length > 1 && text.length - half > head.length) last.shift();
  const tail = last.slice(-Math.floor(maxLines / 2)).join("");
  return { head: head.replace(/[\ud800-\udbff]$/, ""), tail: tail.replace(/^[\udc00-\udfff]/, "") };
}

export function countLines(text: string): number {
  let count = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export function endLine(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}

/** Cuts long output in the middle, and keeps the whole where the agent can read it. */
export async function shorten(text: string, turn: Turn): Promise<string> {
  const cut = cutMiddle(text, turn.settings.maxOutputLines);
  if (!cut) return text;
  const place = await keep(text, turn).then(
    (path) => `the whole is in ${path}`,
    (error: Error) => `the whole could not be kept (${error.message})`,
  );
  const lines = `lines ${countLines(cut.head.replace(/[^\n]*$/, "")) + 1} to ${countLines(text.slice(0, text.length - cut.tail.length))}`;
  return `${endLine(cut.head)}[… cut: ${lines} of ${countLines(text)}; ${place} …]\n${cut.tail}`;
}

function keep(text: string, { shell, caller: { signal } }: Turn): Promise<string> {
  const path = `${outputDirectory}/${Date.now().toString(36)}${randomBytes(2).toString("hex")}.txt`;
  return shell.withFiles(
    async ({ makeDirectory, list, remove, writeFile }) => {
      await makeDirectory(outputDirectory, { recursive: true });
      const names = (await list(outputDirectory)).map(({ name }) => name).filter((name) => /^\w{12,}\.txt$/.test(name));
      for (const name of names.sort().slice(0, 1 - keptOutputs)) await remove(`${outputDirectory}/${name}`);
      await writeFile(path, text);
      return path;
    },
    { signal },
  );
}

/** Standard output and error in the order that they were written, as on a terminal. The client hears of each line. */
export class Transcript {
  readonly #turn: Turn;
  #text = "";

  constructor(turn: Turn) {
    this.#turn = turn;
  }

  readonly hear = (text: string): void => {
    this.#text += text;
    const line = text.slice(-200).trimEnd().split("\n").at(-1);
    if (line) this.#turn.caller.report(line);
  };

  /** Adds a closing remark, unless it was heard already. */
  remark(line: string): void {
    if (!this.#text.endsWith(line)) this.#text = endLine(this.#text) + line;
  }

  async conclude({ exitCode }: Pick<RunResult, "exitCode">): Promise<ToolResult> {
    const text = await shorten(this.#text, this.#turn);
    if (exitCode === 0) return { text: text || "[no output]" };
    return { text: `${endLine(text)}[exit status ${exitCode}]`, failed: true };
  }
}
