import type { Budget, Cache } from "@x/kernel";
import { PatternError } from "../syntax/error.ts";
import { IgnoreRule, IgnoreRules, type IgnoreSyntax } from "./rules.ts";

interface IgnoreFile {
  readonly rules: IgnoreRules;
  /** A message for each line that is no glob. */
  readonly faults: readonly string[];
}

const maxBytes = 8 * 2 ** 20;
/** Roughly, with the pattern that some rules compile. */
const bytesPerRule = 1000;

/** The ignore files that a shell has parsed, by their syntax and text. */
export class IgnoreFiles implements Cache {
  readonly #parsed = new Map<string, IgnoreFile>();
  #bytes = 0;

  shrink(bytes: number): number {
    if (this.#bytes <= bytes) return this.#bytes;
    this.#parsed.clear();
    this.#bytes = 0;
    return 0;
  }

  parse(text: string, syntax: IgnoreSyntax, budget: Budget): IgnoreFile {
    const key = `${syntax.dialect} ${syntax.ignoreCase === true} ${text}`;
    const known = this.#parsed.get(key);
    if (known) return known;
    const file = parseLines(text.replace(/^\ufeff/, "").split(/\r?\n|\r$/), syntax, budget);
    const bytes = 2 * text.length + bytesPerRule * (1 + file.rules.all.length + file.faults.length);
    if (bytes > maxBytes) return file;
    this.#bytes = this.shrink(maxBytes - bytes) + bytes;
    this.#parsed.set(key, file);
    return file;
  }
}

function parseLines(lines: readonly string[], syntax: IgnoreSyntax, budget: Budget): IgnoreFile {
  const rules: IgnoreRule[] = [];
  const faults: string[] = [];
  for (const [index, line] of lines.entries()) {
    budget.charge(64);
    try {
      const rule = IgnoreRule.parse(line, syntax, index + 1);
      if (rule) rules.push(rule);
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      faults.push(`line ${index + 1}: ${error.message}`);
    }
  }
  return { rules: new IgnoreRules(rules), faults };
}
