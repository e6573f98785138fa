import { concatBytes, decode, encode } from "@x/kernel";
import { idAt, idSize, putId } from "./bytes.ts";

/** What the index knows of one directory. */
interface IndexTree {
  readonly name: string;
  readonly subtrees: number;
  /** The tree that the directory's entries make, and how many they are, unless one has changed since. */
  readonly known: { readonly id: string; readonly files: number } | undefined;
}

/** The index's `TREE` extension, by directory: empty, or ending in a slash. Each comes just before those within it. */
export type IndexTrees = Map<string, IndexTree>;

const longestPath = 4096;

/** It is only a cache, so a damaged one counts as empty. */
export function parseIndexTrees(bytes: Uint8Array): IndexTrees {
  const trees: IndexTrees = new Map();
  const open: { directory: string; missing: number }[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(0x0a, bytes.indexOf(0, start)) + 1;
    const [, name = "", files, subtrees] =
      /^([^\0/]*)\0(-1|\d+) (\d+)\n$/.exec(decode(bytes.subarray(start, end))) ?? [];
    const parent = open.at(-1);
    const directory = parent ? `${parent.directory}${name}/` : "";
    start = end + (files === "-1" ? 0 : idSize);
    if (!files || start > bytes.length || trees.has(directory) || directory.length > longestPath) return new Map();
    const known = files === "-1" ? undefined : { id: idAt(bytes, end), files: Number(files) };
    trees.set(directory, { name, subtrees: Number(subtrees), known });
    if (parent) parent.missing--;
    open.push({ directory, missing: Number(subtrees) });
    while (open.at(-1)?.missing === 0) open.pop();
  }
  return open.length === 0 ? trees : new Map();
}

export function formatIndexTrees(trees: IndexTrees): Uint8Array {
  const parts = Array.from(trees.values(), ({ name, subtrees, known }) => {
    const bytes = encode(`${name}\0${known?.files ?? -1} ${subtrees}\n${known ? "\0".repeat(idSize) : ""}`);
    if (known) putId(bytes, bytes.length - idSize, known.id);
    return bytes;
  });
  return concatBytes(parts);
}

/** Call it whenever an entry changes. git would commit a tree that it finds here without looking at the entries. */
export function forgetTreesAbove(trees: IndexTrees, path: string): void {
  let end = 0;
  do {
    const directory = path.slice(0, end);
    const tree = trees.get(directory);
    if (tree?.known) trees.set(directory, { ...tree, known: undefined });
    end = path.indexOf("/", end) + 1;
  } while (end > 0);
}
