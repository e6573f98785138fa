import type { Budget, Cache } from "@x/kernel";
import { Failure } from "@x/utility";
import { globRules, type Rule, Rules } from "./rules.ts";

interface IgnoreFile {
  readonly rules: Rules;
  /** A message for each line that is no glob. */
  readonly faults: readonly string[];
}

const maxBytes = 8 * 2 ** 20;
/** Roughly, with the pattern that some rules compile. */
const bytesPerRule = 1000;

/** The ignore files that a shell has parsed, by their text. */
export class IgnoreFiles implements Cache {
  readonly #parsed = new Map<string, IgnoreFile>();
  #bytes = 0;

  shrink(bytes: number): number {
    if (this.#bytes <= bytes) return this.#bytes;
    this.#parsed.clear();
    this.#bytes = 0;
    return 0;
  }

  parse(text: string, ignoreCase: boolean, budget: Budget): IgnoreFile {
    const known = ignoreCase ? undefined : this.#parsed.get(text);
    if (known) return known;
    const file = parseLines(text.split("\n"), ignoreCase, budget);
    const bytes = 2 * text.length + bytesPerRule * (1 + file.rules.all.length + file.faults.length);
    if (ignoreCase || bytes > maxBytes) return file;
    this.#bytes = this.shrink(maxBytes - bytes) + bytes;
    this.#parsed.set(text, file);
    return file;
  }
}

function parseLines(lines: readonly string[], ignoreCase: boolean, budget: Budget): IgnoreFile {
  const rules: Rule[] = [];
  const faults: string[] = [];
  for (const [index, line] of lines.entries()) {
    budget.charge(64);
    try {
      rules.push(...globRules(line, ignoreCase));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      faults.push(`line ${index + 1}: ${error.message}`);
    }
  }
  return { rules: new Rules(rules), faults };
}
