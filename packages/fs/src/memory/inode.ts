import { byteLength, type FileType, type Stat, userId } from "@x/kernel";
import type { Memo } from "../layer.ts";
import { Content } from "./content.ts";
import type { ContentLoader, LazyContent } from "./lazy-content.ts";

/** Stands for one tree between two forks. Only its holder may change what it marks. */
export type Generation = symbol;

/** What an overlay's inode stands for in the layer beneath, as it was when the overlay took it over. */
export interface Origin {
  readonly path: string;
  readonly stat: Stat;
}

const directorySize = 4096;

/** The clock of `Process.now`, so that a time that `touch` sets compares rightly with that of a write. */
export function now(): number {
  return performance.timeOrigin + performance.now();
}

/** One class for every type of file, so that the code that looks paths up sees one shape. */
export class Inode {
  readonly number: number;
  readonly type: FileType;
  readonly generation: Generation;
  mode: number;
  links: number;
  atime: number;
  mtime: number;
  ctime: number;
  atimeNanoseconds = 0;
  mtimeNanoseconds = 0;
  /** A file's bytes, unless they are still with `lazy`, `stored` or `origin`. */
  content: Content | undefined;
  lazy: LazyContent | undefined;
  stored: ContentLoader | undefined;
  memo: Memo | undefined;
  /** What the content adds to the tree's usage. */
  charged = 0;
  /** A directory's inode numbers by name. */
  entries: Map<string, number> | undefined;
  /** A link's target. */
  target = "";
  origin: Origin | undefined;
  /** The names in a directory's origin that no longer show through. */
  hidden: Set<string> | undefined;
  #stat: Stat | undefined;

  constructor(number: number, type: FileType, mode: number, generation: Generation, time: number) {
    this.number = number;
    this.type = type;
    this.generation = generation;
    this.mode = mode;
    this.links = type === "directory" ? 2 : 1;
    this.atime = this.mtime = this.ctime = time;
    if (type === "directory") this.entries = new Map();
    if (type === "file") this.content = new Content();
  }

  get size(): number {
    if (this.type === "directory") return directorySize;
    if (this.type === "symlink") return byteLength(this.target);
    return this.lazy?.size ?? this.content?.size ?? this.stored?.size ?? this.origin?.stat.size ?? 0;
  }

  /** Whether `stat` has to load the content first. */
  get sizeIsUnknown(): boolean {
    return this.lazy !== undefined && this.lazy.size === undefined;
  }

  stat(device: number): Stat {
    if (this.#stat?.device === device) return this.#stat;
    const { type, mode, size, number: inode, links, atime, mtime, ctime } = this;
    this.#stat = { type, mode, size, device, inode, links, owner: userId, atime, mtime, ctime };
    const { atimeNanoseconds, mtimeNanoseconds } = this;
    if (atimeNanoseconds || mtimeNanoseconds) this.#stat = { ...this.#stat, atimeNanoseconds, mtimeNanoseconds };
    return this.#stat;
  }

  markModified(time: number): void {
    this.mtime = this.ctime = time;
    this.mtimeNanoseconds = 0;
  }

  /** This inode, or a copy if it is shared with a fork, ready to be changed. */
  editableBy(generation: Generation): Inode {
    if (generation === this.generation) {
      this.#stat = undefined;
      return this;
    }
    return Object.assign(new Inode(this.number, this.type, this.mode, generation, 0), this, {
      generation,
      content: this.content?.share(),
      entries: this.entries && new Map(this.entries),
      hidden: this.hidden && new Set(this.hidden),
    });
  }
}
