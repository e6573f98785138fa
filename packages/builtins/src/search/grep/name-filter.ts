import type { Budget, Process, Task } from "@x/kernel";
import { compileGlob, type Glob } from "@x/pattern";
import type { GivenOption } from "@x/utility";
import { readListFile } from "./patterns.ts";

interface Rule {
  readonly glob: Glob;
  readonly includes: boolean;
}

/** `--include`, `--exclude` and their kin. */
export class NameFilter {
  readonly #files: Rule[] = [];
  readonly #directories: Rule[] = [];
  readonly #budget: Budget;

  private constructor(budget: Budget) {
    this.#budget = budget;
  }

  static *of(process: Process, given: readonly GivenOption[]): Task<NameFilter> {
    const filter = new NameFilter(process.budget);
    const rule = (pattern: string, includes = false): Rule => ({ glob: compileGlob(pattern), includes });
    for (const { key, argument = "" } of given) {
      if (key === "include" || key === "exclude") filter.#files.push(rule(argument, key === "include"));
      else if (key === "excludeDirectories") filter.#directories.push(rule(argument.replace(/(?<=[^/])\/+$/, "")));
      else if (key === "excludeFrom") {
        for (const line of yield* readListFile(process, argument)) filter.#files.push(rule(line.trimEnd()));
      }
    }
    return filter;
  }

  /** The last rule to match the path, or a tail of it after a slash, decides. If none does, the first is reversed. */
  admits(path: string, isDirectory: boolean): boolean {
    const rules = isDirectory ? this.#directories : this.#files;
    if (rules.length === 0) return true;
    const tails = [path];
    for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1))
      if (path[slash + 1] !== "/") tails.push(path.slice(slash + 1));
    this.#budget.charge(rules.length);
    const decisive = rules.findLast(({ glob }) => tails.some((tail) => glob.matches(tail, this.#budget)));
    return decisive ? decisive.includes : !rules[0]!.includes;
  }
}
