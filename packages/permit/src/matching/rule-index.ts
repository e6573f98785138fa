import type { Budget, CommandEffect, Effect, FileEffect } from "@x/kernel";
import { escapeRegex } from "@x/pattern";
import type { Action, Rule } from "../policy/policy.ts";
import { type Asker, compileRule, type Test } from "./matchers.ts";

export interface Entry {
  readonly rule: Rule;
  readonly test: Test;
  /** The name of its ruleset. */
  readonly source: string;
  readonly layer: number;
}

/** The rules that an effect can meet: all of them, and those that are left for words that hold no clue. */
interface Candidates {
  readonly all: Entry[];
  readonly clueless: Entry[];
}

/** The same for one way of using a file, with a pattern that finds the mark of any of its rules. */
interface FileCandidates extends Candidates {
  readonly marks: RegExp;
}

const nothing: Candidates = { all: [], clueless: [] };

/** Rules in order of precedence, sorted by what they can match, so that an effect meets only the few that concern it. */
export class RuleIndex {
  readonly entries: readonly Entry[];
  /** Finds, as a word of a script, the name of any command that a rule denies. Absent if one may deny any without a clue. */
  readonly deniedNames: RegExp | undefined;
  /** Finds the clue of any rule, so that one test rules out all that have one. */
  readonly clues: RegExp | undefined;
  readonly #shortestClue: number;
  readonly #byCommand = new Map<string, Candidates>();
  readonly #byKind = new Map<Effect["kind"], Candidates>();
  #byAccess: Record<FileEffect["access"], FileCandidates> | undefined;

  constructor(rulesets: readonly { readonly name: string; readonly rules: readonly Rule[] }[]) {
    this.entries = rulesets
      .flatMap(({ name, rules }, layer) =>
        rules.map((rule) => ({ rule, test: compileRule(rule), source: name, layer })),
      )
      .sort(byPrecedence);
    const denying = this.entries.filter(({ rule, test }) => rule.action === "deny" && test.kind === "command");
    const denied = new Set(denying.flatMap(({ test }) => (test.clue ? [] : [test.command])));
    const clues = this.entries.flatMap(({ test }) => test.clue || []);
    this.clues = clues.length > 0 ? new RegExp(clues.map(escapeRegex).join("|")) : undefined;
    this.#shortestClue = clues.reduce((shortest, { length }) => Math.min(shortest, length), Number.POSITIVE_INFINITY);
    this.deniedNames = denied.has(undefined) ? undefined : anyWordOf([...denied] as string[]);
    for (const { test } of this.entries) {
      if (test.command !== undefined) this.#byCommand.set(test.command, { all: [], clueless: [] });
      else this.#byKind.set(test.kind, { all: [], clueless: [] });
    }
    for (const entry of this.entries) {
      for (const { all, clueless } of this.#placesOf(entry.test)) {
        all.push(entry);
        if (!entry.test.clue) clueless.push(entry);
      }
    }
  }

  #placesOf({ kind, command }: Test): Candidates[] {
    if (command !== undefined) return [this.#byCommand.get(command)!];
    return [this.#byKind.get(kind)!, ...(kind === "command" ? this.#byCommand.values() : [])];
  }

  /** The rule that decides, if any matches, of those beneath a layer. */
  find(effect: Effect, asker: Asker, beneath = Number.POSITIVE_INFINITY): Entry | undefined {
    const entries = effect.kind === "file" ? this.#entriesForFile(effect) : this.#entriesFor(effect, asker);
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index]!;
      if (entry.layer < beneath && entry.test.matches(effect as never, asker)) return entry;
    }
    return undefined;
  }

  #entriesFor(effect: Effect, { budget }: Asker): readonly Entry[] {
    const { all, clueless } = this.#candidates(effect);
    return all.length > clueless.length && this.#hasClue((effect as CommandEffect).argv, budget) ? all : clueless;
  }

  #entriesForFile({ access, path, symlink }: FileEffect): readonly Entry[] {
    const { all, clueless, marks } = this.#filesFor(access);
    return symlink || marks.test(path) ? all : clueless;
  }

  #filesFor(access: FileEffect["access"]): FileCandidates {
    const sort = (wanted: FileEffect["access"]): FileCandidates => {
      const all = this.entries.filter(({ rule: { match } }) => match.kind === "path" && match.access === wanted);
      const marks = new RegExp(all.flatMap(({ test }) => test.mark ?? []).join("|") || "(?!)");
      return { all, clueless: all.filter(({ test }) => test.mark === undefined), marks };
    };
    this.#byAccess ??= { read: sort("read"), write: sort("write") };
    return this.#byAccess[access];
  }

  #hasClue(words: readonly string[], budget: Budget): boolean {
    for (const word of words) {
      if (word.length < this.#shortestClue) continue;
      if (word.length > 64) budget.charge(word.length >> 6);
      if (this.clues!.test(word)) return true;
    }
    return false;
  }

  /** `find`, for a command of which only the first words are known. Gives `"unknown"` if the rest may matter. */
  findByPrefix(effect: CommandEffect, asker: Asker): Entry | "unknown" | undefined {
    const passed: Entry[] = [];
    for (const entry of this.#candidates(effect).all) {
      if (entry.test.byPrefix && entry.test.matches(effect as never, asker)) {
        return passed.every(({ rule }) => rule.action === entry.rule.action) ? entry : "unknown";
      }
      if (entry.rule.match.kind !== "origin") passed.push(entry);
    }
    return passed.length > 0 ? "unknown" : undefined;
  }

  /** Whether some rule may tell paths under this directory apart. */
  divides(path: string, budget: Budget, access?: FileEffect["access"]): boolean {
    if (!access) return this.divides(path, budget, "read") || this.divides(path, budget, "write");
    return this.#filesFor(access).all.some(({ test }) => test.divides!(path, budget));
  }

  /** A mark lies within one name, so one search of them all rules out every rule that has one. */
  judgesAlike(directory: string, names: readonly string[], budget: Budget, access?: FileEffect["access"]): boolean {
    if (!access)
      return this.judgesAlike(directory, names, budget, "read") && this.judgesAlike(directory, names, budget, "write");
    const { clueless, marks } = this.#filesFor(access);
    return (
      !marks.test(`${directory}/${names.join("/")}`) && !clueless.some(({ test }) => test.divides!(directory, budget))
    );
  }

  #candidates(effect: Effect): Candidates {
    return (
      (effect.kind === "command" ? this.#byCommand.get(effect.argv[0]!) : undefined) ??
      this.#byKind.get(effect.kind) ??
      nothing
    );
  }
}

/** A word of a script lies between blanks, operators, slashes and the starts of substitutions. */
function anyWordOf(words: readonly string[]): RegExp {
  const inWord = "[^\\s;&|()<>`$/]";
  return words.length > 0 ? new RegExp(`(?<!${inWord})(?:${words.map(escapeRegex).join("|")})(?!${inWord})`) : /(?!)/;
}

/** A later ruleset comes first. Within one a deny always wins; between allow and ask the narrower does, and a tie asks. */
function byPrecedence(left: Entry, right: Entry): number {
  const firstIf = (action: Action): number =>
    Number(right.rule.action === action) - Number(left.rule.action === action);
  return right.layer - left.layer || firstIf("deny") || right.test.narrowness - left.test.narrowness || firstIf("ask");
}
