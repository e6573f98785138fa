import { innerPath, outerPath, repositoryOf } from "@x/fs/internal";
import { isWithin } from "@x/kernel";
import type { Stage } from "../staging/stage.ts";

/** A `draft` is what git leaves behind for itself, such as the last commit's message. */
export type GitKind = "object" | "reference" | "packed" | "log" | "index" | "config" | "lock" | "draft" | "other";

/** Where a path lies in a repository. Paths are the mount's own. */
export interface GitPlace {
  /** The git directory of one work tree. */
  readonly directory: string;
  /** The one that linked work trees share. */
  readonly common: string;
  /** The way from `directory`. */
  readonly name: string;
  readonly kind: GitKind;
}

const kinds: readonly (readonly [GitKind, RegExp])[] = [
  ["lock", /\.lock$/],
  ["object", /^objects\/([0-9a-f]{2}\/[0-9a-f]+|pack\/[^/]+|info\/(packs|commit-graph.*))$/],
  ["reference", /^(HEAD$|refs\/)/],
  ["packed", /^packed-refs$/],
  ["log", /^logs\//],
  ["index", /^index$/],
  ["config", /^config$/],
  ["draft", /^(COMMIT_EDITMSG|TAG_EDITMSG|ORIG_HEAD|FETCH_HEAD|AUTO_MERGE|info\/refs|gc\.(log|pid))$/],
];

/** A submodule's name may have slashes, so its git directory is known by what lies in it. */
const inModule = /^\/modules\/.+?(?=\/(HEAD|index|config|packed-refs|objects|refs|logs|worktrees|modules)(\/|$))/;

export function placeOf(stage: Stage, path: string): GitPlace | undefined {
  const { staged, disk } = stage.ledger.get(path) ?? {};
  const isPlain =
    stage.ledger.childrenOf(path).size === 0 && [staged, disk].every((state) => !state || state.type === "file");
  return placeIn(stage.mount.gitDirectory, path, isPlain);
}

/** `named` is the mount's git directory, if that is not named `.git`. Only a plain file is of any kind but `other`. */
export function placeIn(named: string | undefined, path: string, isPlain: boolean): GitPlace | undefined {
  let common = named !== undefined && isWithin(path, named) ? named : repositoryOf(path);
  if (common === undefined) return undefined;
  const moduleIn = (directory: string): string | undefined => inModule.exec(innerPath(directory, path))?.[0];
  for (let inner = moduleIn(common); inner; inner = moduleIn(common)) common = outerPath(common, inner);
  const [linked = "/"] = /^\/worktrees\/[^/]+(?=\/)/.exec(innerPath(common, path)) ?? [];
  const directory = outerPath(common, linked);
  const name = innerPath(directory, path).slice(1);
  const [kind = "other"] = (isPlain && kinds.find(([, pattern]) => pattern.test(name))) || [];
  return { directory, common, name, kind };
}

/** Whether git changes such a file only under a lock beside it. */
export function isLockable(place: GitPlace | undefined): boolean {
  return ["reference", "packed", "index", "config"].includes(place?.kind ?? "");
}

export function isInObjects({ name }: GitPlace): boolean {
  return /^objects(\/|$)/.test(name);
}
