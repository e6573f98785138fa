import { attempt, type Files, type Process, type Task } from "@x/kernel";
import { readParsed } from "../cache/files.ts";
import { fatal } from "../failure.ts";
import { asLines } from "../text.ts";
import { noId } from "./objects.ts";
import { noPackedRefs, type PackedRefs, packedRefsFile } from "./packed-refs.ts";
import { ifPresent, readOptional, writeLocked } from "./storage.ts";
import { sortPaths } from "./trees.ts";

export interface Head {
  /** `undefined` when detached. */
  readonly branch: string | undefined;
  /** `undefined` before the branch's first commit. */
  readonly id: string | undefined;
}

export interface LogEntry {
  readonly before: string;
  readonly id: string;
  readonly message: string;
  /** As it stands in the file. */
  readonly line: string;
}

/** A crash or a full disk can leave a reference empty or cut short. */
const wellFormed = /^([0-9a-f]{40}(\s|$)|ref:\s*\S)/;

/** The others, such as `MERGE_HEAD`, come and go with an operation. */
const lasting = /^(HEAD$|refs\/)/;

export function isValidRef(name: string): boolean {
  return /^[^\0- ~^:?*[\\\x7f]+$/.test(name) && !/(^|\/)[./]|\.\.|@\{|\.lock(\/|$)|[./]$|^@$|^-/.test(name);
}

/** Whether one name would be a directory on the way to the other. */
function areNested(one: string, other: string): boolean {
  return one.startsWith(`${other}/`) || other.startsWith(`${one}/`);
}

export function shortenRef(name: string): string {
  return name.replace(/^refs\/(heads\/|tags\/|remotes\/)?/, "");
}

/** References, loose and packed, and their logs. */
export class Refs {
  readonly #process: Process;
  readonly #files: Files;
  readonly #own: string;
  readonly #common: string;
  #packed: PackedRefs | undefined;
  /** The files of `HEAD` and of those under `refs/`, as this command first found them or has since left them. */
  readonly #loose = new Map<string, string | undefined>();

  /** The two directories differ in a linked work tree. */
  constructor(process: Process, own: string, common: string) {
    this.#process = process;
    this.#files = process.files;
    this.#own = own;
    this.#common = common;
  }

  #pathOf(name: string, folder = ""): string {
    return `${name.startsWith("refs/") ? this.#common : this.#own}/${folder}${name}`;
  }

  *#readPacked(): Task<PackedRefs["ids"]> {
    this.#packed ??= (yield* readParsed(this.#process, `${this.#common}/packed-refs`, packedRefsFile)) ?? noPackedRefs;
    return this.#packed.ids;
  }

  *#readLoose(name: string): Task<string | undefined> {
    if (this.#loose.has(name)) return this.#loose.get(name);
    const text = yield* readOptional(this.#files, this.#pathOf(name));
    if (lasting.test(name)) this.#loose.set(name, text);
    return text;
  }

  /** Follows symbolic references to the last name, and gives its value if it has one. */
  *follow(start: string): Task<{ name: string; id: string | undefined }> {
    let name = start;
    for (let depth = 0; depth < 5 && isValidRef(name); depth++) {
      const text = (yield* this.#readLoose(name)) ?? (yield* this.#readPacked()).get(name);
      if (text !== undefined && !wellFormed.test(text) && lasting.test(name))
        throw fatal(
          `the reference '${name}' is broken: ${this.#pathOf(name)} holds no id. Its log may have the last one`,
        );
      if (!text?.startsWith("ref:")) return { name, id: text?.match(/^[0-9a-f]{40}/)?.[0] };
      name = text.slice(4).trim();
    }
    return { name: start, id: undefined };
  }

  *resolve(name: string): Task<string | undefined> {
    return (yield* this.follow(name)).id;
  }

  *head(): Task<Head> {
    const { name, id } = yield* this.follow("HEAD");
    return { branch: name === "HEAD" ? undefined : shortenRef(name), id };
  }

  /** The full name that a short one stands for. */
  *expand(name: string): Task<string | undefined> {
    const candidates = ["refs/", "refs/tags/", "refs/heads/", "refs/remotes/"].map((prefix) => prefix + name);
    if (/^(refs\/|[A-Z_]+$)/.test(name)) candidates.unshift(name);
    for (const candidate of [...candidates, `refs/remotes/${name}/HEAD`])
      if (yield* this.resolve(candidate)) return candidate;
    return undefined;
  }

  /** The full names under a prefix that ends in a slash, in order. Broken ones are left out, with a warning. */
  *list(prefix: string): Task<string[]> {
    return [...(yield* this.resolveAll(prefix)).keys()];
  }

  /** What an id leads to through tags, if `resolveAll` has learnt that on the way. */
  peeled(id: string): string | undefined {
    return this.#packed?.peeled.get(id);
  }

  /** As `list`, with their ids. */
  *resolveAll(prefix: string): Task<Map<string, string | undefined>> {
    const ids = new Map<string, string | undefined>();
    for (const [name, id] of yield* this.#readPacked()) if (name.startsWith(prefix)) ids.set(name, id);
    const directories = [prefix];
    for (const directory of directories) {
      const path = this.#pathOf(directory);
      for (const { name, type } of (yield* ifPresent(path, this.#files.list(path))) ?? []) {
        const ref = directory + name;
        if (type === "directory") directories.push(`${ref}/`);
        if (type === "directory" || !isValidRef(ref)) continue;
        const text = (yield* this.#readLoose(ref)) ?? "";
        if (wellFormed.test(text)) ids.set(ref, text.startsWith("ref:") ? yield* this.resolve(ref) : text.slice(0, 40));
        else {
          ids.delete(ref);
          yield* this.#process.stderr.write(`warning: ignoring broken ref ${ref}\n`);
        }
      }
    }
    return new Map(sortPaths(ids.keys()).map((name) => [name, ids.get(name)]));
  }

  /** Throws if one reference would have to be the directory of another, apart from one that is `leaving`. */
  *requireRoomFor(ref: string, leaving?: string): Task<void> {
    const others = yield* this.list(`${ref.split("/", 2).join("/")}/`);
    const other = others.find((name) => name !== leaving && areNested(name, ref));
    if (other) throw fatal(`cannot lock ref '${ref}': '${other}' exists; cannot create '${ref}'`);
  }

  /** `value` is an id, or `ref: NAME`. It fails if another git has moved the reference since this command read it. */
  *write(name: string, value: string): Task<void> {
    if (!isValidRef(name)) throw fatal(`'${name}' is not a valid ref name`);
    const former = this.#loose.has(name) ? (this.#loose.get(name) ?? "") : undefined;
    yield* writeLocked(this.#files, this.#pathOf(name), `${value}\n`, former);
    if (lasting.test(name)) this.#loose.set(name, `${value}\n`);
  }

  *remove(name: string): Task<void> {
    if ((yield* this.#readPacked()).has(name)) {
      this.#packed = undefined;
      const path = `${this.#common}/packed-refs`;
      const text = (yield* readOptional(this.#files, path)) ?? "";
      const kept = text.split(/^(?!\^)/m).filter((record) => !record.startsWith(` ${name}\n`, noId.length));
      yield* writeLocked(this.#files, path, kept.join(""), text);
    }
    this.#loose.delete(name);
    for (const folder of ["", "logs/"]) {
      const path = this.#pathOf(name, folder);
      yield* ifPresent(path, this.#files.unlink(path));
      for (let parent = name; parent.split("/").length > 3; ) {
        parent = parent.slice(0, parent.lastIndexOf("/"));
        yield* attempt(this.#files.removeDirectory(this.#pathOf(parent, folder)));
      }
    }
  }

  /** Gives a reference that holds `id` another name, with its log. */
  *rename(from: string, to: string, id: string): Task<void> {
    const log = yield* this.readLog(from);
    // The old name must go first, so a third one keeps the commit meanwhile.
    const steps = areNested(from, to) ? [`refs/heads/renaming-${id}`, to] : [to];
    let current = from;
    for (const name of steps) {
      yield* this.write(name, id);
      yield* this.writeLog(name, log);
      yield* this.remove(current);
      current = name;
    }
  }

  *hasLog(name: string): Task<boolean> {
    return (yield* this.#files.probe(this.#pathOf(name, "logs/")))?.type === "file";
  }

  /** The newest entry comes first. */
  *readLog(name: string): Task<LogEntry[]> {
    const text = (yield* readOptional(this.#files, this.#pathOf(name, "logs/"))) ?? "";
    const lines = text.split("\n").filter(Boolean).reverse();
    return lines.map((line) => ({
      before: line.slice(0, 40),
      id: line.slice(41, 81),
      message: /\t(.*)/.exec(line)?.[1] ?? "",
      line,
    }));
  }

  writeLog(name: string, entries: readonly LogEntry[]): Task<void> {
    return writeLocked(this.#files, this.#pathOf(name, "logs/"), asLines(entries.map(({ line }) => line).reverse()));
  }

  *appendLog(name: string, line: string): Task<void> {
    const path = this.#pathOf(name, "logs/");
    yield* this.#files.makeParents(path);
    yield* this.#files.writeFile(path, `${line}\n`, "append");
  }
}
