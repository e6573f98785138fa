import type { Task, Writer } from "@x/kernel";
import { noId } from "../repository/objects.ts";
import type { Repository } from "../repository/repository.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { asLines, columnsOf } from "../text.ts";
import type { AttributeLookup } from "../worktree/attributes.ts";
import { compareContents } from "./comparison.ts";
import { headingRuleOf } from "./headings.ts";
import { type DiffSettings, showsPatch } from "./options.ts";
import { isWithheld, moves, type Pair, pairOf, type Quote, quotingOf } from "./pairs.ts";
import { formatFaults, formatPatch } from "./patch.ts";
import { findRenames } from "./renames.ts";
import { formatNumbers, formatStat, formatSummary, formatTotals, type Tally, tallyOf } from "./stat.ts";

/** Prints differences in the forms that the options ask for. */
export class DiffReport {
  /** Whether `--check` has found anything. */
  hasFaults = false;
  readonly #repository: Repository;
  readonly #settings: DiffSettings;
  readonly #attributesOf: AttributeLookup | undefined;
  readonly #isBlocked: (path: string) => boolean;

  constructor(
    repository: Repository,
    settings: DiffSettings,
    attributesOf?: AttributeLookup,
    isBlocked = visibilityOf(repository).isBlocked,
  ) {
    this.#isBlocked = isBlocked;
    this.#repository = repository;
    this.#settings = settings;
    this.#attributesOf = attributesOf;
  }

  /** Reverses, finds renames and filters. */
  *refine(found: readonly Pair[]): Task<Pair[]> {
    const { reverse, noRenames, threshold, filter } = this.#settings;
    const turned = (pair: Pair): Pair =>
      pair.status === "U" ? pair : { ...pair, ...pairOf(pair.from, pair.now, pair.old), from: pair.path };
    const pairs = reverse ? found.map(turned) : [...found];
    const findsRenames =
      threshold !== undefined || (!noRenames && (yield* this.#repository.config.get("diff.renames")) !== "false");
    const joined = findsRenames ? yield* findRenames(this.#repository, pairs, threshold) : pairs;
    return filter ? joined.filter(({ status }) => filter(status)) : joined;
  }

  /** Leaves out the files that differ only in white space that is ignored. */
  *tally(pairs: readonly Pair[]): Task<Tally[]> {
    const tallies: Tally[] = [];
    for (const pair of pairs) {
      const tally = tallyOf(pair, yield* compareContents(this.#repository, pair, this.#settings, this.#attributesOf));
      if (pair.status !== "M" || tally.added + tally.deleted > 0 || pair.old!.mode !== pair.now!.mode)
        tallies.push(tally);
    }
    return tallies;
  }

  /** `margin` is the width of what the writer puts before each line. */
  *print(pairs: readonly Pair[], output: Writer, margin = 0): Task<void> {
    const settings = this.#settings;
    if (settings.noPatch || pairs.length === 0) return;
    const quote = yield* quotingOf(this.#repository);
    if (settings.names) return yield* output.write(pairs.map((pair) => formatName(pair, settings, quote)).join(""));
    if (settings.check) return yield* this.#check(pairs, output);
    const overview = yield* this.#overview(pairs, quote, margin);
    yield* output.write(overview);
    if (!showsPatch(settings)) return;
    if (overview !== "") yield* output.write(settings.nul ? "\0" : "\n");
    for (const pair of pairs.flatMap(splitRetyped))
      yield* output.write(pair.status === "U" ? `* Unmerged path ${pair.path}\n` : yield* this.#patchOf(pair, quote));
  }

  *#patchOf(pair: Pair, quote: Quote): Task<string> {
    const repository = this.#repository;
    const comparison = isWithheld(pair, this.#isBlocked)
      ? undefined
      : yield* compareContents(repository, pair, this.#settings, this.#attributesOf);
    const shortIds: string[] = [];
    for (const entry of [pair.old, pair.now]) shortIds.push(yield* repository.objects.short(entry?.id ?? noId));
    const attributes = this.#attributesOf && (yield* this.#attributesOf(pair.old ? pair.from : pair.path));
    const headingOf = yield* headingRuleOf(repository, attributes?.get("diff"));
    return formatPatch(pair, comparison, this.#settings, { quote, shortIds, headingOf });
  }

  *#overview(pairs: readonly Pair[], quote: Quote, margin: number): Task<string> {
    const { stat, numstat, shortstat, summary, nul } = this.#settings;
    const tallies = stat !== undefined || numstat || shortstat ? yield* this.tally(pairs) : [];
    let text = numstat ? tallies.map((tally) => formatNumbers(tally, quote, nul)).join("") : "";
    if (stat !== undefined && tallies.length > 0)
      text += formatStat(tallies, stat || columnsOf(this.#repository.process) - margin, quote);
    if (shortstat && tallies.length > 0) text += formatTotals(tallies);
    return summary ? text + pairs.map((pair) => formatSummary(pair, quote)).join("") : text;
  }

  *#check(pairs: readonly Pair[], output: Writer): Task<void> {
    for (const pair of pairs) {
      if (isWithheld(pair, this.#isBlocked)) continue;
      const faults = formatFaults(
        pair.path,
        yield* compareContents(this.#repository, pair, this.#settings, this.#attributesOf),
      );
      this.hasFaults ||= faults !== "";
      yield* output.write(faults);
    }
  }
}

function splitRetyped(pair: Pair): Pair[] {
  return pair.status === "T"
    ? [pairOf(pair.from, pair.old, undefined), pairOf(pair.path, undefined, pair.now)].map((half) => ({
        ...pair,
        ...half,
      }))
    : [pair];
}

function formatName({ status, similarity, from, path }: Pair, { names, nul }: DiffSettings, quote: Quote): string {
  const isFull = names === "status";
  const paths = isFull && moves[status] ? [from, path] : [status === "D" ? from : path];
  const lead = isFull ? [status + (similarity?.toString().padStart(3, "0") ?? "")] : [];
  return nul ? asLines([...lead, ...paths], "\0") : `${[...lead, ...paths.map(quote)].join("\t")}\n`;
}
