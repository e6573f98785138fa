import { repositoryOf } from "@x/fs/internal";
import { compareText, encode, type FileType, isWithin, parentOf, runTask } from "@x/kernel";
import type { Difference } from "./compare/differences.ts";
import { contentHash, type Entry, fingerprintOf } from "./compare/entry.ts";
import { findRenames } from "./compare/renames.ts";
import type { Edit } from "./patch/patch.ts";
import { guestPath, type Stage } from "./stage.ts";

export interface FileState {
  readonly type: FileType;
  readonly mode: number;
  readonly size: number;
}

export interface Change {
  /** `mode` is a new mode alone. A renamed file may have been modified too. */
  readonly kind: "created" | "modified" | "deleted" | "renamed" | "mode";
  /** Absolute, as scripts spell it. */
  readonly path: string;
  /** Where a renamed file was. */
  readonly from?: string;
  readonly before?: FileState;
  readonly after?: FileState;
  /** Set if the file beneath has changed since it was read, which keeps this from being applied. */
  readonly conflict?: true;
}

/** The changes at one moment. It stays as it is when the files change again. */
export interface ChangeSet {
  /** In order of path. Each file of a directory that came, went or moved is listed, and so is the directory. */
  readonly files: readonly Change[];
  /** Those under a `.git`. They are left out of the patch, and applied all together or not at all. */
  readonly git: readonly Change[];
  /** A hash of every path, mode and content, before and after. Give it to `apply` to bind an approval to this set. */
  readonly id: string;
  /** The directory that the patch's paths start from. */
  readonly root: string;
  /**
   * A patch that `git apply` accepts. It cannot show an empty directory, a pipe, or a mode beyond the executable bit.
   * With `only`, it is of just those changes, which may be from `git` too.
   */
  patch(only?: readonly Change[]): Promise<string>;
  /** One change's patch for a person to read: any text is shown, with what is invisible escaped, and a binary is one line. */
  display(change: Change): Promise<string>;
}

/** `home` is the root of the patch for a filesystem that is mounted at `/`, if every change lies in it. */
export function describeChanges(stages: readonly Stage[], home: string, id?: string): ChangeSet {
  const shown = stages.map((stage) => ({
    stage,
    differences: stage.differences.filter(({ path }) => !stage.isScratch(path)),
  }));
  const located = shown.map(({ stage, differences }) =>
    differences.map((one) => ({ ...one, path: guestPath(stage, one.path) })),
  );
  const edits = located.flatMap(joinRenames).sort((a, b) => compareText(a.path, b.path));
  const files = edits.filter((edit) => !isInGit(edit));
  const points = shown
    .filter(({ stage, differences }) => !repositoryOf(stage.point) && differences.some(({ inGit }) => !inGit))
    .map(({ stage }) => stage.point);
  const root = findRoot(points, files, home);
  const byPath = new Map(edits.map((edit) => [edit.path, edit]));
  return {
    files: files.map(toChange),
    git: edits.filter(isInGit).map(toChange),
    id: id ?? hashOf(located.flat()),
    root,
    async patch(only) {
      const paths = new Set(only?.map(({ path }) => path));
      const chosen = only ? edits.filter(({ path }) => paths.has(path)) : files;
      return runTask(
        (await import("./patch/patch.ts")).formatPatch(chosen, findRoot(points, [...files, ...chosen], home)),
      );
    },
    async display({ path }) {
      const edit = byPath.get(path);
      return edit ? runTask((await import("./patch/display.ts")).displayEdit(edit, root)) : "";
    },
  };
}

type ConflictingEdit = Edit & Pick<Difference, "conflict" | "inGit">;

function isInGit({ path, inGit }: ConflictingEdit): boolean {
  return inGit || repositoryOf(path) !== undefined;
}

function hashOf(differences: readonly Difference[]): string {
  const facts = differences.map(({ path, before, after }) =>
    JSON.stringify([path, fingerprintOf(before), fingerprintOf(after), after?.link]),
  );
  return contentHash(encode(facts.sort().join("\n")));
}

function joinRenames(differences: readonly Difference[]): ConflictingEdit[] {
  const renames = findRenames(differences);
  const sources = new Set(renames.values());
  return differences
    .filter((difference) => !sources.has(difference))
    .map((difference) => {
      const source = renames.get(difference);
      return source
        ? { ...difference, from: source.path, before: source.before, conflict: source.conflict || difference.conflict }
        : difference;
    });
}

function findRoot(points: readonly string[], edits: readonly Edit[], home: string): string {
  const directories = edits.flatMap(({ path, from }) => [path, from ?? path]).map(parentOf);
  const held = points.includes("/") ? directories : points;
  let root = points.find((point) => point !== "/") ?? home;
  while (!held.every((directory) => isWithin(directory, root))) root = parentOf(root);
  return root;
}

function toChange({ path, from, before, after, conflict }: ConflictingEdit): Change {
  return {
    kind: from === undefined ? kindOf(before, after) : "renamed",
    path,
    ...(from !== undefined && { from }),
    ...(before && { before: stateOf(before) }),
    ...(after && { after: stateOf(after) }),
    ...(conflict && { conflict }),
  };
}

function kindOf(before: Entry | undefined, after: Entry | undefined): Change["kind"] {
  if (!before) return "created";
  if (!after) return "deleted";
  return before.type === after.type && before.hash === after.hash ? "mode" : "modified";
}

function stateOf({ type, mode, size }: Entry): FileState {
  return { type, mode, size };
}
