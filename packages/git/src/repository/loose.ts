import { attempt, decode, encode, type Process, readAll, SystemError, type Task } from "@x/kernel";
import type { Source } from "../cache/facts.ts";
import { fingerprintOf, withFile } from "../cache/files.ts";
import { memoryOf } from "../cache/memory.ts";
import type { Table } from "../cache/pool.ts";
import { fatal } from "../failure.ts";
import { deflate, inflate } from "./compression.ts";
import { type GitObject, type ObjectType, type StoredObject, sizeOfObject } from "./pack.ts";
import { ifPresent } from "./storage.ts";

export function headerOf(type: ObjectType, content: Uint8Array): Uint8Array {
  return encode(`${type} ${content.length}\0`);
}

/** A directory of objects that each have a file. */
export class LooseObjects {
  readonly #process: Process;
  readonly #directory: string;
  /** By fingerprint. */
  readonly #objects: Table<string, StoredObject>;
  readonly #listings = new Map<string, string[]>();

  constructor(process: Process, directory: string) {
    this.#process = process;
    this.#directory = directory;
    this.#objects = memoryOf(process).contents.table("loose");
  }

  find(id: string): Task<{ object: StoredObject; source: Source } | undefined> {
    const process = this.#process;
    const objects = this.#objects;
    const path = this.#pathOf(id);
    return withFile(process.files, path, function* (stream) {
      const fingerprint = fingerprintOf(stream, yield* stream.stat());
      let object = objects.get(fingerprint);
      if (!object) {
        const bytes = yield* inflate(yield* readAll(process, stream), process.budget);
        const type = decode(bytes.subarray(0, 6)).split(" ")[0] as ObjectType;
        object = { type, content: bytes.subarray(bytes.indexOf(0) + 1), id: undefined };
        objects.set(fingerprint, object, sizeOfObject(object) + fingerprint.length);
      }
      return { object, source: { path, fingerprint } };
    });
  }

  /** Half an object would pass for the whole of it ever after, so it appears at once or not at all. */
  *write(id: string, object: GitObject): Task<void> {
    const path = this.#pathOf(id);
    if (yield* this.#process.files.probe(path)) return;
    this.#listings.clear();
    const error = yield* attempt(this.#create(path, object));
    if (error instanceof SystemError) throw fatal(`unable to write '${path}': ${error.message}`);
  }

  /** The ids that begin with a prefix of at least two digits. */
  *matching(prefix: string): Task<string[]> {
    const [folder, rest] = [prefix.slice(0, 2), prefix.slice(2)];
    const names = (yield* this.#list("")).includes(folder) ? yield* this.#list(folder) : [];
    return names.filter((name) => name.startsWith(rest) && /^[0-9a-f]{38}$/.test(name)).map((name) => folder + name);
  }

  #pathOf(id: string): string {
    return `${this.#directory}/${id.slice(0, 2)}/${id.slice(2)}`;
  }

  *#create(path: string, { type, content }: GitObject): Task<void> {
    const { files, budget } = this.#process;
    yield* files.makeParents(path);
    yield* files.replace(path, 0o444, (writer) => deflate([headerOf(type, content), content], writer, budget));
  }

  *#list(folder: string): Task<string[]> {
    let names = this.#listings.get(folder);
    if (!names) {
      const path = `${this.#directory}/${folder}`;
      names = ((yield* ifPresent(path, this.#process.files.list(path))) ?? []).map(({ name }) => name);
      this.#listings.set(folder, names);
    }
    return names;
  }
}
