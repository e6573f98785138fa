import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmdirSync,
  type Stats,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { decode, joinPath } from "@x/kernel";
import { ifPossible, toHostPath } from "../../host-calls.ts";
import { removeAtOurEnd } from "../child/helper.ts";

/** A private directory of the host that goes when this process does. */
export class Scratch {
  static readonly #byParent = new Map<string, Scratch>();
  readonly directory: string;
  readonly #files = new Map<string, string>();
  #count = 0;

  /** `/tmp` is often memory, and `/var/tmp` is not. */
  static in(parent = process.env.TMPDIR || (existsSync("/var/tmp") ? "/var/tmp" : tmpdir())): Scratch {
    const known = Scratch.#byParent.get(parent);
    const scratch = known && existsSync(known.directory) ? known : new Scratch(parent);
    Scratch.#byParent.set(parent, scratch);
    return scratch;
  }

  private constructor(parent: string) {
    this.directory = realpathSync(mkdtempSync(`${parent}/nacre-`));
    removeAtOurEnd(this.directory);
    makeCovers(this.directory);
  }

  newName(): string {
    return `${this.directory}/${++this.#count}`;
  }

  newDirectory(): string {
    const path = this.newName();
    mkdirSync(path);
    return path;
  }

  /** What stands in the place of a masked path. */
  cover(isDirectory: boolean): string {
    return `${this.directory}/${coverName(isDirectory)}`;
  }

  fileWith(text: string): string {
    const path = this.#files.get(text) ?? this.newName();
    if (!this.#files.has(text)) writeFileSync(path, text);
    this.#files.set(text, path);
    return path;
  }
}

export function coverName(isDirectory: boolean): string {
  return isDirectory ? "closed-directory" : "closed-file";
}

/** Makes a file and a directory that nobody may read. */
export function makeCovers(directory: string): void {
  mkdirSync(`${directory}/${coverName(true)}`, 0);
  writeFileSync(`${directory}/${coverName(false)}`, "", { mode: 0 });
}

function namesIn(directory: string): string[] {
  return readdirSync(toHostPath(directory), "buffer").map((name) => decode(name));
}

/** Everything under a directory that nobody else is using, parents first. Closed directories are opened on the way. */
export function* walkTree(root: string, path = "/"): Generator<[path: string, stats: Stats]> {
  for (const name of namesIn(root + path)) {
    const child = joinPath(path, name);
    const stats = lstatSync(toHostPath(root + child));
    yield [child, stats];
    if (!stats.isDirectory()) continue;
    if (isClosed(stats.mode)) chmodSync(toHostPath(root + child), 0o700);
    yield* walkTree(root, child);
  }
}

/** Whether a directory keeps its own owner out. */
export function isClosed(mode: number): boolean {
  return (mode & 0o700) !== 0o700;
}

export function removeTree(path: string): void {
  const hostPath = toHostPath(path);
  const stats = lstatSync(hostPath, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) return void unlinkSync(hostPath);
  if (isClosed(stats.mode)) chmodSync(hostPath, 0o700);
  for (const name of namesIn(path)) removeTree(`${path}/${name}`);
  rmdirSync(hostPath);
}

/** Removes a path of the scratch directory once the object that stands for it is garbage, or else with that directory. */
export const removeWith: FinalizationRegistry<string> = new FinalizationRegistry((path) =>
  ifPossible(() => removeTree(path)),
);
