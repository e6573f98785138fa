import { sha1 } from "@x/codecs";
import { type Budget, decode, encode, noBytes, normalizePath, type Process, type Task, turn } from "@x/kernel";
import { fatal } from "../failure.ts";
import { inflate } from "./compression.ts";
import { Library } from "./library.ts";
import { type GitObject, type ObjectType, Pack } from "./pack.ts";
import { ifPresent, readOptional } from "./storage.ts";

export const noId = "0".repeat(40);
export const emptyTreeId = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

export function idOf(type: ObjectType, content: Uint8Array): string {
  return sha1().update(encode(`${type} ${content.length}\0`)).update(content).hex();
}

/**
 * The object database, loose and packed. isomorphic-git writes objects and completes short ids. It does not read them,
 * since it would load a whole pack for one object and inflate without bound.
 */
export class Objects {
  readonly budget: Budget;
  readonly #process: Process;
  readonly #library: Library;
  readonly #gitdir: string;
  readonly #drafts = new Map<string, Uint8Array>();
  #stores: { directories: string[]; packs: Pack[] } | undefined;

  constructor(process: Process, gitdir: string) {
    this.budget = process.budget;
    this.#process = process;
    this.#library = new Library(process);
    this.#gitdir = gitdir;
  }

  *find(id: string): Task<GitObject | undefined> {
    const draft = this.#drafts.get(id);
    if (draft) return { type: "blob", content: draft };
    if (id === emptyTreeId) return { type: "tree", content: noBytes };
    if (!/^[0-9a-f]{40}$/.test(id)) return undefined;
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
    yield* this.#library.call(({ writeObject }, fs) =>
      writeObject({ fs, gitdir: this.#gitdir, type, object, format: "content" }),
    );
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

  *expand(prefix: string): Task<string | undefined> {
    for (const directory of (yield* this.#open()).directories) {
      const gitdir = normalizePath(`${directory}/..`);
      const id = yield* this.#library.call(({ expandOid }, fs) => expandOid({ fs, gitdir, oid: prefix }));
      if (id) return id;
    }
    return undefined;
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

  *#findPacked(id: string): Task<GitObject | undefined> {
    for (const pack of (yield* this.#open()).packs) {
      const offset = pack.locate(id);
      if (offset !== undefined) return yield* pack.read(offset);
    }
    return undefined;
  }

  *#findLoose(id: string): Task<GitObject | undefined> {
    for (const directory of (yield* this.#open()).directories) {
      const path = `${directory}/${id.slice(0, 2)}/${id.slice(2)}`;
      const stored = yield* ifPresent(path, this.#process.files.readFile(path));
      if (!stored) continue;
      const bytes = yield* inflate(stored, this.budget);
      const type = decode(bytes.subarray(0, 6)).split(" ")[0] as ObjectType;
      return { type, content: bytes.subarray(bytes.indexOf(0) + 1) };
    }
    return undefined;
  }
}
