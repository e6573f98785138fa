import { sha1 } from "@x/codecs";
import {
  attempt,
  type Budget,
  decode,
  encode,
  noBytes,
  normalizePath,
  type Process,
  parentOf,
  SystemError,
  type Task,
  turn,
} from "@x/kernel";
import { fatal, refusal } from "../failure.ts";
import { deflate, inflate } from "./compression.ts";
import { type GitObject, type ObjectType, Pack } from "./pack.ts";
import { ifPresent, makeDirectories, readOptional } from "./storage.ts";

export const noId = "0".repeat(40);
export const emptyTreeId = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

const isId = (text: string): boolean => /^[0-9a-f]{40}$/.test(text);

function headerOf(type: ObjectType, content: Uint8Array): Uint8Array {
  return encode(`${type} ${content.length}\0`);
}

export function idOf(type: ObjectType, content: Uint8Array): string {
  return sha1().update(headerOf(type, content)).update(content).hex();
}

function loosePath(directory: string, id: string): string {
  return `${directory}/${id.slice(0, 2)}/${id.slice(2)}`;
}

/** The object database, loose and packed. */
export class Objects {
  readonly budget: Budget;
  readonly #process: Process;
  readonly #gitdir: string;
  readonly #drafts = new Map<string, Uint8Array>();
  #stores: { directories: string[]; packs: Pack[] } | undefined;

  constructor(process: Process, gitdir: string) {
    this.budget = process.budget;
    this.#process = process;
    this.#gitdir = gitdir;
  }

  *find(id: string): Task<GitObject | undefined> {
    const draft = this.#drafts.get(id);
    if (draft) return { type: "blob", content: draft };
    if (id === emptyTreeId) return { type: "tree", content: noBytes };
    if (!isId(id)) return undefined;
    const object = (yield* this.#findPacked(id)) ?? (yield* this.#findLoose(id));
    if (this.budget.tick(16 + ((object?.content.length ?? 0) >> 8))) yield turn;
    // This also rules out a tree or a history that contains itself.
    if (object && idOf(object.type, object.content) !== id) throw fatal(`object ${id} is corrupt`);
    return object;
  }

  *read(id: string): Task<Uint8Array> {
    const object = yield* this.find(id);
    if (!object) throw fatal(`bad object ${id}`);
    return object.content;
  }

  *write(type: ObjectType, object: Uint8Array): Task<string> {
    const id = idOf(type, object);
    if ((yield* this.#open()).packs.some((pack) => pack.locate(id) !== undefined)) return id;
    const path = loosePath(`${this.#gitdir}/objects`, id);
    if (yield* this.#process.files.probe(path)) return id;
    const error = yield* attempt(this.#store(path, [headerOf(type, object), object]));
    if (error instanceof SystemError) throw fatal(`unable to write '${path}': ${error.message}`);
    return id;
  }

  /** Makes a blob readable without storing it. */
  draft(content: Uint8Array, id = idOf("blob", content)): string {
    if (!this.#drafts.has(id)) this.#process.hold(content.length);
    this.#drafts.set(id, content);
    return id;
  }

  /** Stores a blob, if it is only a draft. */
  *keep(id: string): Task<void> {
    const draft = this.#drafts.get(id);
    if (!draft) return;
    yield* this.write("blob", draft);
    this.#drafts.delete(id);
    this.#process.hold(-draft.length);
  }

  /** The ids that begin with a prefix of at least two digits, in order. */
  *matching(prefix: string): Task<string[]> {
    const { directories, packs } = yield* this.#open();
    const ids = packs.flatMap((pack) => pack.matching(prefix));
    const start = prefix.slice(0, 2);
    for (const path of directories.map((directory) => `${directory}/${start}`)) {
      for (const { name } of (yield* ifPresent(path, this.#process.files.list(path))) ?? []) {
        if (isId(start + name) && name.startsWith(prefix.slice(2))) ids.push(start + name);
      }
    }
    return [...new Set(ids)].sort();
  }

  *expand(prefix: string): Task<string | undefined> {
    const ids = yield* this.matching(prefix);
    if (ids.length > 1) throw refusal(`short object ID ${prefix} is ambiguous\nhint: It fits ${ids.join(", ")}.`, 128);
    return ids[0];
  }

  /** How many digits a short id has. As in git, that grows with the number of packed objects. */
  *abbreviation(): Task<number> {
    const count = (yield* this.#open()).packs.reduce((sum, pack) => sum + pack.count, 0);
    return Math.max(7, Math.ceil((32 - Math.clz32(count)) / 2));
  }

  *short(id: string): Task<string> {
    return id.slice(0, yield* this.abbreviation());
  }

  *#open(): Task<{ directories: string[]; packs: Pack[] }> {
    if (this.#stores) return this.#stores;
    const { files } = this.#process;
    const own = `${this.#gitdir}/objects`;
    const alternates = (yield* readOptional(files, `${own}/info/alternates`))?.match(/^[^#\n].*/gm) ?? [];
    const directories = [own, ...alternates.map((path) => normalizePath(path, own))];
    const packs: Pack[] = [];
    for (const directory of directories.map((path) => `${path}/pack`)) {
      for (const { name } of (yield* ifPresent(directory, files.list(directory))) ?? []) {
        if (!name.endsWith(".idx")) continue;
        const path = `${directory}/${name}`;
        const index = yield* ifPresent(path, files.readFile(path));
        this.#process.hold(index?.length ?? 0);
        if (index) packs.push(new Pack(this.#process, path.replace(/idx$/, "pack"), index));
      }
    }
    this.#stores = { directories, packs };
    return this.#stores;
  }

  /** Half an object would pass for the whole of it ever after, so it appears at once or not at all. */
  *#store(path: string, parts: readonly Uint8Array[]): Task<void> {
    const { files } = this.#process;
    yield* makeDirectories(files, parentOf(path));
    yield* files.replace(path, 0o444, (writer) => deflate(parts, writer, this.budget));
  }

  *#findPacked(id: string): Task<GitObject | undefined> {
    for (const pack of (yield* this.#open()).packs) {
      const offset = pack.locate(id);
      if (offset !== undefined) return yield* pack.read(offset);
    }
    return undefined;
  }

  *#findLoose(id: string): Task<GitObject | undefined> {
    for (const directory of (yield* this.#open()).directories) {
      const path = loosePath(directory, id);
      const stored = yield* ifPresent(path, this.#process.files.readFile(path));
      if (!stored) continue;
      const bytes = yield* inflate(stored, this.budget);
      const type = decode(bytes.subarray(0, 6)).split(" ")[0] as ObjectType;
      return { type, content: bytes.subarray(bytes.indexOf(0) + 1) };
    }
    return undefined;
  }
}
