import { nameOf, type Task, turn } from "@x/kernel";
import type { Repository } from "../repository/repository.ts";
import { modes, type Snapshot } from "../repository/trees.ts";
import { isBinary } from "../text.ts";
import { kindOf, type Pair, pairOf } from "./pairs.ts";

/** git's default for `diff.renameLimit`, squared. */
const mostComparisons = 1_000_000;

/** How many bytes a file has in pieces of each hash. */
type Fingerprint = ReadonlyMap<number, number>;

/** Joins deletions and additions as git does: the same content first, then the same name, then the most alike. */
export function* findRenames(repository: Repository, pairs: readonly Pair[], threshold = 50): Task<Pair[]> {
  const gone = new Set(pairs.filter(({ status }) => status === "D"));
  const come = new Set(pairs.filter(({ status }) => status === "A"));
  if (gone.size === 0 || come.size === 0) return [...pairs];
  const renames = new Map<Pair, Pair>();
  const join = (from: Pair, to: Pair, score: number): void => {
    if (!gone.has(from) || !come.has(to)) return;
    gone.delete(from);
    come.delete(to);
    renames.set(to, { ...to, status: "R", from: from.path, old: from.old, similarity: Math.floor(score) });
  };

  const byContent = groupBy(gone, ({ old }) => `${kindOf(old!)} ${old!.id}`);
  for (const to of come) {
    const twins = byContent.get(`${kindOf(to.now!)} ${to.now!.id}`)?.filter((from) => gone.has(from)) ?? [];
    const from = twins.find((twin) => hasSameName(twin, to)) ?? twins[0];
    if (from) join(from, to, 100);
  }

  const compare = comparer(repository, threshold);
  const [goneByName, comeByName] = [gone, come].map((side) => groupBy(side, ({ path }) => nameOf(path)));
  for (const [name, [from, ...rivals]] of threshold < 100 ? goneByName! : []) {
    const [to, ...others] = comeByName!.get(name) ?? [];
    const score = to && rivals.length + others.length === 0 ? yield* compare(from!, to) : 0;
    if (score >= (100 + threshold) / 2) join(from!, to!, score);
  }

  const candidates: { from: Pair; to: Pair; score: number }[] = [];
  if (gone.size * come.size > mostComparisons) {
    yield* repository.process.stderr.write("warning: exhaustive rename detection was skipped due to too many files.\n");
  } else if (threshold < 100) {
    for (const to of come) {
      for (const from of gone) {
        const score = yield* compare(from, to);
        if (score >= threshold) candidates.push({ from, to, score });
      }
    }
  }
  candidates.sort(
    (one, other) =>
      other.score - one.score || Number(hasSameName(other.from, other.to)) - Number(hasSameName(one.from, one.to)),
  );
  for (const { from, to, score } of candidates) join(from, to, score);
  return pairs.flatMap((pair) => renames.get(pair) ?? (pair.status !== "D" || gone.has(pair) ? pair : []));
}

/** Where an added file came from, for `--follow`. Any file that was there before may have been copied. */
export function* findOrigin(repository: Repository, added: Pair, gone: readonly Pair[], before: Snapshot): Task<Pair> {
  const all = Array.from(before, ([path, entry]) => pairOf(path, entry, undefined));
  const isGone = (path: string): boolean => gone.some((pair) => pair.path === path);
  const merit = (twin: Pair): number => Number(isGone(twin.path)) + Number(hasSameName(twin, added));
  const twins = all.filter(({ old }) => old!.id === added.now!.id).sort((one, other) => merit(other) - merit(one));
  for (const sources of [twins.slice(0, 1), gone, all]) {
    const pair = (yield* findRenames(repository, [...sources, added])).at(-1)!;
    if (pair.status === "R") return isGone(pair.from) ? pair : { ...pair, status: "C" };
  }
  return added;
}

function hasSameName(one: Pair, other: Pair): boolean {
  return nameOf(one.path) === nameOf(other.path);
}

function groupBy(pairs: Iterable<Pair>, keyOf: (pair: Pair) => string): Map<string, Pair[]> {
  const groups = new Map<string, Pair[]>();
  for (const pair of pairs) if (!groups.get(keyOf(pair))?.push(pair)) groups.set(keyOf(pair), [pair]);
  return groups;
}

/** Gives the percentage of the larger file that the other also has, or 0 if their sizes alone put it under `threshold`. */
function comparer({ objects, process }: Repository, threshold: number): (from: Pair, to: Pair) => Task<number> {
  const sizes = new Map<string, number>();
  const prints = new Map<string, Fingerprint>();
  return function* ({ old }, { now }) {
    if ([old!, now!].some((entry) => kindOf(entry) !== (modes.file & 0o170000))) return 0;
    if (process.budget.tick(2)) yield turn;
    const ids = [old!.id, now!.id];
    for (const id of ids) if (!sizes.has(id)) sizes.set(id, (yield* objects.read(id)).length);
    const [small, large] = ids.sort((one, other) => sizes.get(one)! - sizes.get(other)!) as [string, string];
    const size = sizes.get(large)!;
    if (size === 0 || sizes.get(small)! * 100 < size * threshold) return 0;
    for (const id of ids) if (!prints.has(id)) prints.set(id, fingerprintOf(yield* objects.read(id)));
    const [few, many] = [prints.get(small)!, prints.get(large)!];
    if (process.budget.tick(few.size >> 4)) yield turn;
    let shared = 0;
    for (const [hash, bytes] of few) shared += Math.min(bytes, many.get(hash) ?? 0);
    return (shared * 100) / size;
  };
}

/** A piece is a line, or 64 bytes of one. The hash is git's, since its collisions show in the percentage. */
function fingerprintOf(content: Uint8Array): Fingerprint {
  const pieces = new Map<number, number>();
  const isText = !isBinary(content);
  let [low, high, length] = [0, 0, 0];
  for (let index = 0; index < content.length; index++) {
    const byte = content[index]!;
    if (isText && byte === 13 && content[index + 1] === 10) continue;
    const carried = low >>> 25;
    low = (((low << 7) ^ (high >>> 25)) + byte) | 0;
    high = (high << 7) ^ carried;
    if (++length < 64 && byte !== 10) continue;
    const hash = ((low + Math.imul(high, 0x61)) >>> 0) % 107_927;
    pieces.set(hash, (pieces.get(hash) ?? 0) + length);
    low = high = length = 0;
  }
  return pieces;
}
