import { decode, type Task } from "@x/kernel";
import { compileRegex } from "@x/pattern";
import type { Repository } from "../repository/repository.ts";
import type { Entry } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { compareContents } from "./comparison.ts";
import { defaultDiffSettings } from "./options.ts";
import { contentOf, isWithheld, type Pair } from "./pairs.ts";

/** Tells whether a change is one that `-S` or `-G` looks for. */
export type Pickaxe = (pair: Pair) => Task<boolean>;

interface Settings {
  readonly counted: string | undefined;
  readonly changed: string | undefined;
  readonly ignoreCase: boolean;
}

export function pickaxeOf(repository: Repository, { counted, changed, ignoreCase }: Settings): Pickaxe | undefined {
  const test = counted ? byCount(repository, counted, ignoreCase) : changed && byLines(repository, changed, ignoreCase);
  if (!test) return undefined;
  const { isBlocked } = visibilityOf(repository);
  return function* (pair) {
    // Even whether it matches would tell what it holds.
    return !isWithheld(pair, isBlocked) && pair.old?.id !== pair.now?.id && (yield* test(pair));
  };
}

function byCount({ objects, process }: Repository, text: string, ignoreCase: boolean): Pickaxe {
  const regex = compileRegex(text.split("\n")[0]!, { dialect: "fixed", ignoreCase });
  const fold = (written: string): string => (ignoreCase ? written.toLowerCase() : written);
  /** By id. What one commit changed from is what an earlier one changed to. */
  const counts = new Map<string | undefined, number>();
  function* countIn(entry: Entry | undefined): Task<number> {
    let count = counts.get(entry?.id);
    if (count === undefined) {
      const content = yield* contentOf(objects, entry);
      count = regex.mayMatchIn(content, process.budget) ? fold(decode(content)).split(fold(text)).length - 1 : 0;
      process.hold(100);
      counts.set(entry?.id, count);
    }
    return count;
  }
  return function* ({ old, now }) {
    return (yield* countIn(now)) !== (yield* countIn(old));
  };
}

function byLines(repository: Repository, pattern: string, ignoreCase: boolean): Pickaxe {
  const { objects, process } = repository;
  const regex = compileRegex(pattern, { dialect: "extended", ignoreCase });
  const matches = (line: string): boolean => regex.test(line.replace(/\n$/, ""), process.budget);
  return function* (pair) {
    const contents = [yield* contentOf(objects, pair.now), yield* contentOf(objects, pair.old)];
    if (!contents.some((content) => regex.mayMatchIn(content, process.budget))) return false;
    const { before, after, changes } = yield* compareContents(repository, pair, { ...defaultDiffSettings, context: 0 });
    return changes.some(
      ({ beforeStart, beforeEnd, afterStart, afterEnd }) =>
        before.slice(beforeStart, beforeEnd).some(matches) || after.slice(afterStart, afterEnd).some(matches),
    );
  };
}
