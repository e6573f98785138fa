import { type Budget, countCharacters, isLong, lengthy, stepByStep, widthAt } from "@x/kernel";
import { compileRegex, type Match, PatternError, type Regex } from "@x/pattern";
import { eachCombination, type Filter, type Frame, streaming } from "../engine/filter.ts";
import { type Builtins, definitions, emitting, type Native, slow } from "../engine/library.ts";
import type { Machine } from "../engine/machine.ts";
import { raise, raiseAbout } from "../values/errors.ts";
import { add } from "../values/operators.ts";
import { type Fields, fields, hasSurrogates, typeOf, type Value } from "../values/value.ts";

/** A text, and what to look for in it. */
class Search {
  readonly text: string;
  readonly #regex: Regex;
  readonly #flags: string;
  readonly #budget: Budget;
  #hasSurrogates: boolean | undefined;

  constructor(text: Value, pattern: Value, flags: Value, budget: Budget) {
    this.text = typeof text === "string" ? text : raiseAbout(text, "cannot be matched, as it is not a string");
    this.#flags = asText(flags ?? "");
    this.#regex = compile(asText(pattern), this.#flags);
    this.#budget = budget;
  }

  test(): boolean {
    return this.#flags.includes("n") ? this.matches().length > 0 : this.#regex.test(this.text, this.#budget);
  }

  matches(all = this.#flags.includes("g")): Match[] {
    const { text } = this;
    const budget = this.#budget;
    const matches: Match[] = [];
    let from = 0;
    const step = (): Match[] | undefined => {
      const match = this.#regex.exec(text, from, budget);
      if (!match) return matches;
      const isEmpty = match.start === match.end;
      budget.charge(4);
      if (!isEmpty || !this.#flags.includes("n")) budget.require("maxArrayElements", matches.push(match));
      from = isEmpty ? match.end + widthAt(text, match.end) : match.end;
      return all || matches.length === 0 ? undefined : matches;
    };
    if (isLong(text)) return lengthy(budget, [this.#regex, text, this.#flags, all], stepByStep(budget, step));
    while (!step());
    return matches;
  }

  groups(match: Match): Value[] {
    return Array.from({ length: this.#regex.groupCount }, (_, group) => match.group(group + 1) ?? null);
  }

  named(match: Match): Fields {
    return new Map([...this.#regex.groupNames].map(([name, group]) => [name, match.group(group) ?? null]));
  }

  describe(match: Match): Fields {
    const names = new Map([...this.#regex.groupNames].map(([name, group]) => [group, name]));
    const captures = this.groups(match).map((string, position) => {
      const name = names.get(position + 1) ?? null;
      if (typeof string !== "string") return fields({ offset: -1, string, length: 0, name });
      const offset = this.#offset(match.span(position + 1)![0]);
      return fields(
        string === "" ? { offset, string, length: 0, name } : { offset, length: countCharacters(string), string, name },
      );
    });
    const string = match.group(0)!;
    return fields({ offset: this.#offset(match.start), length: countCharacters(string), string, captures });
  }

  #offset(units: number): number {
    this.#hasSurrogates ??= hasSurrogates(this.text);
    if (!this.#hasSurrogates) return units;
    this.#budget.charge(units >> 4);
    return countCharacters(this.text.slice(0, units));
  }
}

function asText(value: Value): string {
  return typeof value === "string" ? value : raiseAbout(value, "is not a string");
}

function compile(pattern: string, flags: string): Regex {
  if (/[^gixnpslm]/.test(flags)) raise(`${flags} is not a valid modifier string`);
  if (flags.includes("l")) raise("the l modifier (longest match) is not supported");
  try {
    return compileRegex(pattern, {
      dialect: "perl",
      ignoreCase: flags.includes("i"),
      extended: flags.includes("x"),
      dotAll: /[pm]/.test(flags),
    });
  } catch (error) {
    if (error instanceof PatternError) raise(`Regex failure: ${error.message}`);
    throw error;
  }
}

/** With one argument, `test`, `match` and `capture` also take `[pattern, flags]`. */
function searchFor(text: Value, [pattern = null, flags]: readonly Value[], budget: Budget): Search {
  if (flags !== undefined || typeof pattern === "string") return new Search(text, pattern, flags ?? null, budget);
  if (!Array.isArray(pattern) || pattern.length === 0) return raise(`${typeOf(pattern)} not a string or array`);
  return new Search(text, pattern[0]!, pattern[1] ?? null, budget);
}

function perMatch(report: (search: Search, match: Match) => Value, all?: true): Native {
  return emitting(({ machine }, input, args, emit, trail) => {
    const search = searchFor(input, args, machine.budget);
    const emitOne = (value: Value): void => emit(value, trail);
    machine.patiently(
      () => search.matches(all),
      (matches) =>
        machine.count(matches.length, (position) =>
          machine.patiently(() => report(search, matches[position]!), emitOne),
        ),
    );
  });
}

function split(text: Value, budget: Budget, pattern: Value, flags: Value): Value {
  const search = new Search(text, pattern, flags, budget);
  const matches = search.matches(true);
  return [...matches, undefined].map((match, position) =>
    search.text.slice(matches[position - 1]?.end ?? 0, match?.start),
  );
}

/** The nth result is made of the replacement's nth output for each match. */
function substitute(all?: true): Native {
  return ({ machine }, pattern, replacement, ...flags: Filter[]) =>
    streaming((input, trail, frame, emit) =>
      eachCombination(machine, [pattern, ...flags], input, frame, ([source, modifiers]) => {
        const search = new Search(input, source!, modifiers ?? null, machine.budget);
        machine.patiently(
          () => search.matches(all),
          (matches) => replaceEach(machine, search, matches, replacement, frame, (value) => emit(value, trail)),
        );
      }),
    );
}

function replaceEach(
  machine: Machine,
  search: Search,
  matches: readonly Match[],
  replacement: Filter,
  frame: Frame,
  emit: (value: Value) => void,
): void {
  const { budget } = machine;
  const results: Value[] = [];
  machine.later(() => {
    if (results.length === 0) return emit(search.text);
    const rest = search.text.slice(matches.at(-1)!.end);
    machine.count(results.length, (position) => emit(add(results[position]!, rest, budget)));
  });
  machine.count(matches.length, (position) => {
    const gap = search.text.slice(matches[position - 1]?.end ?? 0, matches[position]!.start);
    let output = 0;
    replacement.run(search.named(matches[position]!), undefined, frame, (insert) => {
      results[output] = add(results[output] ?? null, add(gap, insert, budget), budget);
      budget.require("maxArrayElements", ++output);
    });
  });
}

const test = slow((input, budget, ...args) => searchFor(input, args, budget).test());
const match = perMatch((search, found) => search.describe(found));
const capture = perMatch((search, found) => search.named(found));
const scan = perMatch((search, found) => {
  const groups = search.groups(found);
  return groups.length > 0 ? groups : found.group(0)!;
}, true);

export const regexBuiltins: Builtins = {
  "test/1": test,
  "test/2": test,
  "match/1": match,
  "match/2": match,
  "capture/1": capture,
  "capture/2": capture,
  "scan/1": scan,
  "scan/2": scan,
  "split/2": slow(split),
  "sub/2": substitute(),
  "sub/3": substitute(),
  "gsub/2": substitute(true),
  "gsub/3": substitute(true),
  ...definitions(`
    def splits($pattern; flags): split($pattern; flags)[];
    def splits($pattern): split($pattern; null)[];
  `),
};
