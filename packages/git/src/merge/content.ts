import { decode, encode, type Task } from "@x/kernel";
import { type ConflictStyle, mergeText } from "../diff/merge.ts";
import { contentOf, kindOf } from "../diff/pairs.ts";
import { fatal } from "../failure.ts";
import type { Repository } from "../repository/repository.ts";
import { type Entry, modes } from "../repository/trees.ts";
import { isBinary } from "../text.ts";
import { attributeLookup } from "../worktree/attributes.ts";
import type { MergePaths, Three } from "./paths.ts";

export interface Versions {
  readonly base: Entry | undefined;
  readonly ours: Entry;
  readonly theirs: Entry;
  readonly origins: Readonly<Three<string>>;
  /** Whether the result may become a side of another conflict, and so needs longer markers. */
  readonly isNested?: boolean;
}

type Context = Pick<MergePaths, "settings" | "tell">;

interface Merged {
  /** A new blob is a draft. */
  readonly entry: Entry | undefined;
  readonly isClean: boolean;
}

export function isRegular(entry: Entry): boolean {
  return entry.mode === modes.file || entry.mode === modes.executable;
}

/** Merges the modes and the contents of two files of one kind. */
export function* mergeFile(repository: Repository, merge: Context, path: string, versions: Versions): Task<Merged> {
  const { base, ours, theirs } = versions;
  const { depth, favours } = merge.settings;
  const mode = ours.mode === base?.mode ? theirs.mode : ours.mode;
  const modesAgree = new Set([ours.mode, theirs.mode, base?.mode]).size < 3;
  if (new Set([ours.id, theirs.id, base?.id]).size < 3)
    return { entry: { mode, id: ours.id === base?.id ? theirs.id : ours.id }, isClean: modesAgree };
  if (isRegular(ours)) {
    const ancestor = base && kindOf(base) === kindOf(ours) ? base : undefined;
    const { id, isClean } = yield* mergeBlobs(repository, merge, path, { ...versions, base: ancestor });
    merge.tell(path, `Auto-merging ${path}`);
    return { entry: { mode, id }, isClean: isClean && modesAgree };
  }
  if (depth > 0) return { entry: base, isClean: false };
  const isDecided = favours !== undefined && ours.mode === modes.link;
  return { entry: isDecided && favours === "theirs" ? theirs : ours, isClean: isDecided };
}

function* mergeBlobs(
  repository: Repository,
  merge: Context,
  path: string,
  { base, ours, theirs, origins, isNested }: Versions,
): Task<{ id: string; isClean: boolean }> {
  const { objects, config, process } = repository;
  const { depth, favours } = merge.settings;
  const isMoved = new Set(origins).size > 1;
  const labels = merge.settings.labels.map((label, side) =>
    isMoved ? `${label}:${origins[side]}` : label,
  ) as Three<string>;
  const attributes = yield* attributeLookup(repository)(path);
  const driver = attributes.get("merge");
  if (driver && /^[\w-]+$/.test(driver) && (yield* config.get(`merge.${driver}.driver`)))
    throw fatal(`${path}: its merge driver '${driver}' is a program, and this git runs none`);
  const contents = [
    yield* contentOf(objects, base),
    yield* contentOf(objects, ours),
    yield* contentOf(objects, theirs),
  ];
  if (driver === "unset" || driver === "binary" || contents.some(isBinary)) {
    if (depth > 0) return { id: objects.draft(contents[0]!), isClean: true };
    if (!favours) merge.tell(path, `warning: Cannot merge binary files: ${path} (${labels[1]} vs. ${labels[2]})`);
    return { id: (favours === "theirs" ? theirs : ours).id, isClean: favours !== undefined };
  }
  const { text, isClean } = yield* mergeText(
    contents.map((content) => decode(content)) as Three<string>,
    process.budget,
    {
      labels,
      style: yield* conflictStyleOf(repository),
      favours: driver === "union" ? "both" : favours,
      size: Math.min(Number(attributes.get("conflict-marker-size")) || 7, 1000) + 2 * depth + (isNested ? 1 : 0),
    },
  );
  return { id: objects.draft(encode(text)), isClean };
}

function* conflictStyleOf({ config }: Repository): Task<ConflictStyle> {
  const style = (yield* config.get("merge.conflictStyle")) ?? "merge";
  if (style === "merge" || style === "diff3" || style === "zdiff3") return style;
  throw fatal(`unknown style '${style}' given for 'merge.conflictstyle'`);
}
