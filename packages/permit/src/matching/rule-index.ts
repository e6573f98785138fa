import type { Budget, CommandEffect, Effect, FileEffect } from "@x/kernel";
import type { Action, Rule } from "../policy/policy.ts";
import { type Asker, compileRule, type Test } from "./matchers.ts";

export interface Entry {
  readonly rule: Rule;
  readonly test: Test;
  /** The name of its ruleset. */
  readonly source: string;
  readonly layer: number;
}

const nothing: readonly Entry[] = [];

/** Rules in order of precedence, sorted by what they can match, so that an effect meets only the few that concern it. */
export class RuleIndex {
  readonly entries: readonly Entry[];
  /** The commands that some rule denies, or `undefined` if one may deny any without a clue. */
  readonly deniedCommands: ReadonlySet<string | undefined> | undefined;
  /** Finds the clue of any rule, so that one test rules out all that have one. */
  readonly clues: RegExp | undefined;
  readonly #byCommand = new Map<string, Entry[]>();
  readonly #byKind = new Map<Effect["kind"], Entry[]>();

  constructor(rulesets: readonly { readonly name: string; readonly rules: readonly Rule[] }[]) {
    this.entries = rulesets
      .flatMap(({ name, rules }, layer) =>
        rules.map((rule) => ({ rule, test: compileRule(rule), source: name, layer })),
      )
      .sort(byPrecedence);
    const denying = this.entries.filter(({ rule, test }) => rule.action === "deny" && test.kind === "command");
    const denied = new Set(denying.flatMap(({ test }) => (test.clue ? [] : [test.command])));
    const clues = this.entries.flatMap(({ test }) => (test.clue ? escapeRegExp(test.clue) : []));
    this.clues = clues.length > 0 ? new RegExp(clues.join("|")) : undefined;
    this.deniedCommands = denied.has(undefined) ? undefined : denied;
    for (const { test } of this.entries) if (test.command !== undefined) this.#byCommand.set(test.command, []);
    for (const entry of this.entries) {
      const { kind, command } = entry.test;
      if (command !== undefined) {
        this.#byCommand.get(command)!.push(entry);
        continue;
      }
      if (!this.#byKind.get(kind)?.push(entry)) this.#byKind.set(kind, [entry]);
      if (kind === "command") for (const list of this.#byCommand.values()) list.push(entry);
    }
  }

  /** The rule that decides, if any matches, of those beneath a layer. */
  find(effect: Effect, asker: Asker, beneath = Number.POSITIVE_INFINITY): Entry | undefined {
    let hasClue: boolean | undefined;
    for (const entry of this.#candidates(effect)) {
      if (entry.test.clue) {
        hasClue ??= this.#hasClue((effect as CommandEffect).argv, asker.budget);
        if (!hasClue) continue;
      }
      if (entry.layer < beneath && entry.test.matches(effect as never, asker)) return entry;
    }
    return undefined;
  }

  #hasClue(words: readonly string[], budget: Budget): boolean {
    for (const word of words) {
      if (word.length > 64) budget.charge(word.length >> 6);
      if (this.clues!.test(word)) return true;
    }
    return false;
  }

  /** `find`, for a command of which only the first words are known. Gives `"unknown"` if the rest may matter. */
  findByPrefix(effect: CommandEffect, asker: Asker): Entry | "unknown" | undefined {
    const passed: Entry[] = [];
    for (const entry of this.#candidates(effect)) {
      if (entry.test.byPrefix && entry.test.matches(effect as never, asker)) {
        return passed.every(({ rule }) => rule.action === entry.rule.action) ? entry : "unknown";
      }
      if (entry.rule.match.kind !== "origin") passed.push(entry);
    }
    return passed.length > 0 ? "unknown" : undefined;
  }

  /** Whether some rule may tell paths under this directory apart. */
  divides(path: string, budget: Budget, access?: FileEffect["access"]): boolean {
    const concerns = ({ match }: Rule): boolean => match.kind === "path" && match.access === (access ?? match.access);
    return this.#byKind.get("file")?.some(({ rule, test }) => concerns(rule) && test.divides!(path, budget)) ?? false;
  }

  #candidates(effect: Effect): readonly Entry[] {
    return (
      (effect.kind === "command" ? this.#byCommand.get(effect.argv[0]!) : undefined) ??
      this.#byKind.get(effect.kind) ??
      nothing
    );
  }
}

function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}

/** A later ruleset comes first. Within one a deny always wins; between allow and ask the narrower does, and a tie asks. */
function byPrecedence(left: Entry, right: Entry): number {
  const firstIf = (action: Action): number =>
    Number(right.rule.action === action) - Number(left.rule.action === action);
  return right.layer - left.layer || firstIf("deny") || right.test.narrowness - left.test.narrowness || firstIf("ask");
}
