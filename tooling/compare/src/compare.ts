import { allUtilities } from "@x/builtins/all";
import { askNacre, askRealBash } from "@x/testing";
import type { Manual, Utility } from "@x/utility";
import { batchScript, splitAnswers } from "./batch.ts";
import { namesIn } from "./generate.ts";
import type { Subject } from "./subjects.ts";

export interface Difference {
  readonly line: string;
  readonly real: string;
  readonly ours: string;
}

/** Small enough for a batch to end well within the sandbox's deadline. */
const batchSize = 50;

export async function manualOf(name: string): Promise<Manual> {
  const entry = allUtilities.find((command) => command.name === name);
  const command = entry && "load" in entry ? await entry.load() : entry;
  if (!command || !("manual" in command)) throw new Error(`${name} declares no options`);
  return (command as Utility).manual;
}

export async function findDifferences(subject: Subject, lines: readonly string[]): Promise<Difference[]> {
  const differences: Difference[] = [];
  for (let start = 0; start < lines.length; start += batchSize) {
    const batch = lines.slice(start, start + batchSize);
    const script = batchScript(subject, batch);
    const realAnswers = splitAnswers(askRealBash(script).stdout);
    const ourAnswers = splitAnswers((await askNacre(script)).stdout);
    if (realAnswers.length <= batch.length) throw new Error(`real bash stopped at: ${batch[realAnswers.length - 1]}`);
    for (const [index, line] of batch.entries()) {
      const [real, ours = "(no answer)"] = [realAnswers[index]!, ourAnswers[index]];
      if (real !== ours) differences.push({ line, real, ours });
    }
  }
  return differences;
}

/** The options in the real tool's `--help` that ours does not know, and those that it refuses by name. */
export function findGaps(manual: Manual, realHelp: string): { unknown: string[]; refused: string[] } {
  const forms = Object.values(manual.options).flatMap((option) => option.forms);
  const declared = new Set(["--help", "--version", ...forms.flatMap((form) => namesIn(form.spelling))]);
  const refused = new Set(forms.filter((form) => form.unsupported).flatMap((form) => namesIn(form.spelling)));
  // Some tools list the forms of a range in the same way, such as cut's `-M  from first to M'th`.
  const columns = realHelp.replace(/^ +-M +from.*/m, "").match(/(?<=^ {1,6})-\S+(?:(?<=,) +\S+| [A-Z]\S*)*/gm) ?? [];
  const names = [...new Set(columns.flatMap(namesIn))];
  return { unknown: names.filter((name) => !declared.has(name)), refused: names.filter((name) => refused.has(name)) };
}
