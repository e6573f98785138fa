import { openSync } from "node:fs";
import { describeMatch } from "@x/permit";
import type { Choice, Prompter, Question } from "@x/shell";
import type { Launch } from "../launch.ts";
import { isTerminal } from "../output.ts";

const choices: ReadonlyMap<string, Choice> = new Map([
  ["y", "allow-once"],
  ["yes", "allow-once"],
  ["a", "allow-always"],
  ["always", "allow-always"],
  ["never", "deny-always"],
]);

/** A question as text that ends where the answer is typed. */
export function wordQuestion({ summary, line, rule, suggestion }: Question): string {
  const reason = rule?.reason ? ` (${rule.reason})` : "";
  const always = describeMatch(suggestion).replace(/\p{Cc}/gu, "?");
  return `nacre: line ${line}: allow ${summary}?${reason}\n  [y]es, [n]o; [a]lways or [never] for ${always}: `;
}

/** Anything but a clear yes refuses. */
export function readChoice(reply: string): Choice {
  return choices.get(reply.trim().toLowerCase()) ?? "deny-once";
}

/** Asks on the terminal itself, since standard input belongs to the script. */
export function askOnTerminal(launch: Launch): Prompter | undefined {
  if (!isTerminal(launch, "stderr")) return undefined;
  return async (question) => {
    const [{ createInterface }, { ReadStream }] = await Promise.all([import("node:readline"), import("node:tty")]);
    const input = new ReadStream(openSync("/dev/tty", "r"));
    const lines = createInterface({ input, terminal: false, signal: question.signal });
    launch.streams.stderr.write(wordQuestion(question));
    const reply = new Promise<string>((resolve) => lines.once("line", resolve).once("close", () => resolve("")));
    return reply.then(readChoice).finally(() => input.destroy());
  };
}
