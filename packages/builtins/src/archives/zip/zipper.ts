import {
  attempt,
  encode,
  nameOf,
  noBytes,
  type Process,
  readAll,
  type Stat,
  type Stream,
  SystemError,
  streamOf,
  type Task,
  type Writer,
} from "@x/kernel";
import { compileGlob } from "@x/pattern";
import { Failure, walkTree } from "@x/utility";
import { isSameFile } from "../../files/names.ts";
import { ByteSource, Tally } from "../codecs/byte-source.ts";
import { deflate } from "../codecs/deflate.ts";
import {
  type Directory,
  type Entry,
  fileTypes,
  formatEntry,
  methods,
  openEntry,
  percentSaved,
  writeDirectory,
} from "./directory.ts";
import type { ZipOptions } from "./options.ts";

interface Addition {
  readonly path: string;
  readonly stat: Stat;
}

/** Writes an archive anew, from the entries of the old one and from files. One file at a time is held in memory. */
export class Zipper {
  readonly #process: Process;
  readonly #options: ZipOptions;
  readonly #log: Writer;
  readonly #comment: Uint8Array;
  readonly #archive: Stream | undefined;
  readonly #old: ReadonlyMap<string, Entry>;
  readonly #additions = new Map<string, Addition>();
  readonly #deletions = new Set<string>();
  #status = 0;

  constructor(process: Process, options: ZipOptions, log: Writer, directory: Directory, archive: Stream | undefined) {
    this.#process = process;
    this.#options = options;
    this.#log = log;
    this.#comment = directory.comment;
    this.#archive = archive;
    this.#old = new Map(directory.entries.map((entry) => [entry.name, entry]));
  }

  #say(line: string): Task<void> {
    return this.#log.write(this.#options.quiet ? "" : `${line}\n`);
  }

  /** Returns whether there is anything to do. */
  *plan(paths: readonly string[], isWanted: (name: string) => boolean): Task<boolean> {
    const { operation, recurses, storesLinks } = this.#options;
    const itself = this.#archive && (yield* this.#archive.stat());
    const unmatched = (path: string): Task<void> => this.#say(`\tzip warning: name not matched: ${path}`);
    const zipper = this;
    for (const path of paths.length === 0 && operation !== "delete" && operation ? this.#old.keys() : paths) {
      if (operation === "delete") {
        const names = [...this.#old.keys()].filter((name) => compileGlob(path).matches(name, this.#process.budget));
        for (const name of names.filter(isWanted)) this.#deletions.add(name);
        if (names.length === 0) yield* unmatched(path);
      } else if (path === "-") this.#additions.set(path, { path, stat: yield* this.#process.stdin.stat() });
      else {
        yield* walkTree(this.#process, path, {
          follow: storesLinks ? "never" : "always",
          maxDepth: recurses ? undefined : 0,
          fail: (failure) => unmatched(failure.path),
          *enter(entry) {
            const stat = yield* entry.stat();
            if (!isSameFile(stat, itself)) zipper.#consider({ path: entry.path, stat }, isWanted);
          },
        });
      }
    }
    return this.#additions.size + this.#deletions.size > 0;
  }

  #consider({ path, stat }: Addition, isWanted: (name: string) => boolean): void {
    const { operation, junksPaths, noDirectories } = this.#options;
    const isDirectory = stat.type === "directory";
    const full = (isDirectory && !path.endsWith("/") ? `${path}/` : path).replace(/^(\.?\/)+/, "");
    if (full === "" || !(stat.type in fileTypes) || (isDirectory && (junksPaths || noDirectories)) || !isWanted(full))
      return;
    const name = junksPaths ? nameOf(full) : full;
    const old = this.#old.get(name);
    if (old ? operation && stat.mtime < old.mtime + 1000 : operation === "freshen") return;
    const rival = this.#additions.get(name);
    if (rival && !isSameFile(rival.stat, stat)) throw new Failure(`cannot repeat names in zip file: ${name}`, 16);
    this.#additions.set(name, { path, stat });
  }

  *write(writer: Writer): Task<void> {
    const process = this.#process;
    const output = new Tally(writer);
    const entries: Entry[] = [];
    for (const name of new Set([...this.#old.keys(), ...this.#additions.keys()])) {
      const old = this.#old.get(name);
      const added = this.#additions.has(name) ? yield* this.#add(name, output) : undefined;
      if (added) entries.push(added);
      else if (this.#deletions.has(name)) yield* this.#say(`deleting: ${name}`);
      else if (old) {
        entries.push({ ...old, offset: output.size });
        yield* output.write(formatEntry(process, old, "local"));
        yield* (yield* openEntry(process, this.#archive!, old)).copy(old.packedSize, output);
      }
    }
    yield* writeDirectory(process, output, { entries, comment: this.#comment }, output.size);
  }

  *#read({ path, stat }: Addition): Task<Uint8Array> {
    const process = this.#process;
    if (path === "-") return yield* readAll(process, process.stdin);
    if (stat.type === "directory") return noBytes;
    return stat.type === "symlink" ? encode(yield* process.files.readLink(path)) : yield* process.files.readFile(path);
  }

  *#add(name: string, output: Tally): Task<Entry | undefined> {
    const process = this.#process;
    const { level, operation } = this.#options;
    const addition = this.#additions.get(name)!;
    const bytes = yield* attempt(this.#read(addition));
    if (bytes instanceof SystemError) {
      this.#status = 18;
      this.#additions.delete(name);
      yield* process.stderr.write(`zip warning: could not open for reading: ${name}: ${bytes.message}\n`);
      return undefined;
    }
    process.hold(2 * bytes.length);
    const pieces: Uint8Array[] = [];
    const packed = new Tally(undefined, (piece) => pieces.push(piece));
    const crc = yield* deflate(process, new ByteSource(process, streamOf(bytes)), packed, level);
    const isStored = level === 0 || packed.size >= bytes.length;
    const { type, mode, mtime } = addition.stat;
    const entry = {
      name,
      method: isStored ? methods.stored : methods.deflated,
      flags: 0,
      mtime,
      crc,
      packedSize: isStored ? bytes.length : packed.size,
      size: bytes.length,
      mode: mode | fileTypes[type === "directory" || type === "symlink" ? type : "file"],
      offset: output.size,
    };
    for (const piece of [formatEntry(process, entry, "local"), ...(isStored ? [bytes] : pieces)])
      yield* output.write(piece);
    process.hold(-2 * bytes.length);
    const verb = operation === "freshen" ? "freshening" : this.#old.has(name) ? "updating" : "  adding";
    yield* this.#say(
      `${verb}: ${name} (${isStored ? "stored" : "deflated"} ${percentSaved(entry.size, entry.packedSize)}%)`,
    );
    return entry;
  }

  /** Removes the files that were moved, and returns the exit status. */
  *finish(): Task<number> {
    const { files } = this.#process;
    for (const { path, stat } of this.#options.moves ? [...this.#additions.values()].reverse() : []) {
      if (path === "-") continue;
      const error = yield* attempt(stat.type === "directory" ? files.removeDirectory(path) : files.unlink(path));
      if (error instanceof SystemError) yield* this.#say(`\tzip warning: error deleting ${path}`);
    }
    return this.#status;
  }
}
