import { parentOf } from "@x/kernel";
import { fingerprintOf } from "@x/review/content";
import { type FileState, isSame } from "./file-state.ts";

/** A git reference's value, loose or packed: an id, `ref: NAME`, or nothing. */
export type Value = string | undefined;

/** All that is known of one path that the agent has touched. It is JSON data. */
export interface Entry {
  /** What the agent sees. */
  readonly staged: FileState | undefined;
  /** What the disk held when it was last looked at, and the stamp that it had. */
  readonly disk: FileState | undefined;
  readonly stamp: string;
  /** What `staged` was made from, for as long as the disk has moved on and the two have not been merged. */
  readonly base?: FileState | "absent" | "unknown" | undefined;
  /** Set if they cannot be merged. For text: the agent's lines at each conflict or, with no base, each line that differs. */
  readonly clash?: readonly string[] | undefined;
  /** Counts up with each change by the agent, so that a review can say how far it went. It is 0 for any other. */
  readonly serial: number;
  /** Names the agent's change, once merging has altered the bytes that carry it. */
  readonly authored?: string | undefined;
  /** Where on the disk a moved file was. */
  readonly from?: string | undefined;
  /** Set once the agent has settled a clash, and so put its own lines in the place of someone else's. */
  readonly overrides?: boolean | undefined;
  /** What the agent has yet to be told. */
  readonly news?: "merged" | "clash" | undefined;
  /** For a reference of git's: the value that the agent moved it from, and to. */
  readonly move?: { readonly from: Value; readonly to: Value } | undefined;
  /** And the hashes in the store of copies of the disk's objects that its commits need, by id. */
  readonly spares?: Readonly<Record<string, string>> | undefined;
}

export function isChange({ staged, disk }: Entry): boolean {
  return !isSame(staged, disk);
}

/** What the agent's change was made to, or `undefined` if that was nothing or is not known. */
export function baseOf({ base, disk }: Entry): FileState | undefined {
  return typeof base === "string" ? undefined : (base ?? disk);
}

/** Text that stands for what the agent did to a path. Merging leaves it as it is. */
export function authorshipOf(path: string, entry: Entry): string {
  const { authored, staged } = entry;
  return authored ?? JSON.stringify([path, fingerprintOf(baseOf(entry)), fingerprintOf(staged), staged?.link]);
}

const noChildren: ReadonlySet<string> = new Set();

/** The entries of one mount. Every directory above an entry has one too. */
export class Ledger {
  /** The paths whose entries have changed since the last save. */
  readonly unsaved = new Set<string>();
  /** The paths whose entries have news. */
  readonly news = new Set<string>();
  /** The paths at which the agent sees something else than the disk has. */
  readonly changed = new Set<string>();
  readonly clashes = new Set<string>();
  readonly #entries = new Map<string, Entry>();
  readonly #children = new Map<string, Set<string>>();

  get all(): ReadonlyMap<string, Entry> {
    return this.#entries;
  }

  get(path: string): Entry | undefined {
    return this.#entries.get(path);
  }

  set(path: string, entry: Entry): void {
    if (path !== "/" && !this.#entries.has(path)) {
      const parent = parentOf(path);
      this.#children.set(parent, (this.#children.get(parent) ?? new Set<string>()).add(path));
    }
    this.#entries.set(path, entry);
    this.unsaved.add(path);
    this.news[entry.news ? "add" : "delete"](path);
    this.changed[isChange(entry) ? "add" : "delete"](path);
    this.clashes[entry.clash ? "add" : "delete"](path);
  }

  update(path: string, fields: Partial<Entry>): void {
    this.set(path, { ...this.#entries.get(path)!, ...fields });
  }

  delete(path: string): void {
    for (const table of [this.#entries, this.#children, this.news, this.changed, this.clashes]) table.delete(path);
    this.#children.get(parentOf(path))?.delete(path);
    this.unsaved.add(path);
  }

  childrenOf(directory: string): ReadonlySet<string> {
    return this.#children.get(directory) ?? noChildren;
  }

  /** The paths of the entries at and under one, parents first, without those at and under `except`. */
  treeAt(root: string, except?: string): string[] {
    const paths = this.#entries.has(root) ? [root] : [];
    for (const path of paths) for (const child of this.childrenOf(path)) if (child !== except) paths.push(child);
    return paths;
  }
}
