import { sha1 } from "@x/codecs";
import { type Budget, encode, noBytes, normalizePath, type Process, type Task, turn } from "@x/kernel";
import { type Fact, Facts } from "../cache/facts.ts";
import { fingerprintAt } from "../cache/files.ts";
import { memoryOf } from "../cache/memory.ts";
import { fatal, refusal } from "../failure.ts";
import { headerOf, LooseObjects } from "./loose.ts";
import { type GitObject, type ObjectType, Pack, type StoredObject } from "./pack.ts";
import { ifPresent, readOptional } from "./storage.ts";

export const noId = "0".repeat(40);
export const emptyTreeId = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

export function idOf(type: ObjectType, content: Uint8Array): string {
  return sha1().update(headerOf(type, content)).update(content).hex();
}

/** By the id of the object that each stands in for. */
export type Replacements = ReadonlyMap<string, string | undefined>;

const deepestReplacement = 5;

interface Stores {
  readonly replacements: Replacements;
  /** The repository's own, and then those of its alternates. */
  readonly loose: readonly LooseObjects[];
  /** The largest comes first. */
  readonly packs: readonly Pack[];
  readonly facts: Facts;
  readonly shallow: ReadonlySet<string>;
}

/** The object database, loose and packed. */
export class Objects {
  readonly budget: Budget;
  readonly #process: Process;
  readonly #gitdir: string;
  readonly #drafts = new Map<string, Uint8Array>();
  readonly #readReplacements: (() => Task<Replacements>) | undefined;
  #stores: Stores | undefined;

  constructor(process: Process, gitdir: string, readReplacements?: () => Task<Replacements>) {
    this.#readReplacements = readReplacements;
    this.budget = process.budget;
    this.#process = process;
    this.#gitdir = gitdir;
  }

  *find(id: string): Task<GitObject | undefined> {
    const draft = this.#drafts.get(id);
    if (draft) return { type: "blob", content: draft };
    if (id === emptyTreeId) return { type: "tree", content: noBytes };
    if (!/^[0-9a-f]{40}$/.test(id)) return undefined;
    const stored = standInFor(id, (this.#stores ?? (yield* this.#open())).replacements);
    const object = yield* this.#findStored(stored);
    if (this.budget.tick(16 + ((object?.content.length ?? 0) >> 8))) yield turn;
    if (!object) return undefined;
    object.id ??= idOf(object.type, object.content);
    // This also rules out a tree or a history that contains itself.
    if (object.id !== stored) throw fatal(`object ${stored} is corrupt`);
    // A blocked file's content could otherwise be shown under another's name.
    if (stored !== id && object.type !== "commit")
      throw fatal(`${id} is replaced by a ${object.type}, which is not supported; use git --no-replace-objects`);
    return object;
  }

  /** Whether a shallow clone lacks the parents of a commit that has been read. */
  isShallow(id: string): boolean {
    return this.#stores?.shallow.has(id) === true;
  }

  *read(id: string): Task<Uint8Array> {
    const object = yield* this.find(id);
    if (!object) throw fatal(`bad object ${id}`);
    return object.content;
  }

  /** What `derive` gives, or gave in an earlier command. It may look at nothing but stored objects, and none that is missing. */
  recall<T>(fact: Fact<T>, key: string, derive: () => Task<T>): Task<T> {
    return this.#stores?.facts.recall(fact, key, derive) ?? this.#recallFirst(fact, key, derive);
  }

  *#recallFirst<T>(fact: Fact<T>, key: string, derive: () => Task<T>): Task<T> {
    return yield* (yield* this.#open()).facts.recall(fact, key, derive);
  }

  *write(type: ObjectType, content: Uint8Array, id = idOf(type, content)): Task<string> {
    const { packs, loose } = yield* this.#open();
    for (const { index } of packs) if ((yield* index.locate(id)) !== undefined) return id;
    yield* loose[0]!.write(id, { type, content });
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
    yield* this.write("blob", draft, id);
    this.#drafts.delete(id);
    this.#process.hold(-draft.length);
  }

  /** The ids that begin with a prefix of at least two digits, in order. */
  *matching(prefix: string): Task<string[]> {
    const { packs, loose } = yield* this.#open();
    const found: string[][] = [];
    for (const { index } of packs) found.push(yield* index.matching(prefix));
    for (const directory of loose) found.push(yield* directory.matching(prefix));
    return [...new Set(found.flat())].sort();
  }

  *expand(prefix: string): Task<string | undefined> {
    const ids = yield* this.matching(prefix);
    if (ids.length > 1) throw refusal(`short object ID ${prefix} is ambiguous\nhint: It fits ${ids.join(", ")}.`, 128);
    return ids[0];
  }

  /** How many digits a short id has at least. As in git, that grows with the number of packed objects. */
  *abbreviation(): Task<number> {
    const count = (yield* this.#open()).packs.reduce((sum, { index }) => sum + index.count, 0);
    return Math.max(7, Math.ceil((32 - Math.clz32(count)) / 2));
  }

  /** The start of an id, with as many more digits as it takes to fit no other object. */
  *short(id: string, digits?: number): Task<string> {
    let length = digits ?? (yield* this.abbreviation());
    for (const other of yield* this.matching(id.slice(0, length)))
      while (other !== id && other.startsWith(id.slice(0, length))) length++;
    return id.slice(0, length);
  }

  *#open(): Task<Stores> {
    if (this.#stores) return this.#stores;
    const process = this.#process;
    const { files } = process;
    const own = `${this.#gitdir}/objects`;
    const alternates = (yield* readOptional(files, `${own}/info/alternates`))?.match(/^[^#\n].*/gm) ?? [];
    const directories = [own, ...alternates.map((path) => normalizePath(path, own))];
    const packs: Pack[] = [];
    for (const directory of directories.map((path) => `${path}/pack`)) {
      for (const { name } of (yield* ifPresent(directory, files.list(directory))) ?? []) {
        const pack = name.endsWith(".idx") && (yield* Pack.open(process, `${directory}/${name.slice(0, -4)}`));
        if (pack) packs.push(pack);
      }
    }
    const replacements: Replacements = this.#readReplacements ? yield* this.#readReplacements() : new Map();
    const origins = [...directories, ...packs.map(({ fingerprint }) => fingerprint), ...replacements];
    const fingerprint = sha1()
      .update(encode(origins.join("\0")))
      .hex();
    this.#stores = {
      replacements,
      shallow: new Set((yield* readOptional(files, `${this.#gitdir}/shallow`))?.split("\n")),
      loose: directories.map((directory) => new LooseObjects(process, directory)),
      packs: packs.sort((one, other) => other.index.count - one.index.count),
      facts: new Facts(memoryOf(process).facts, fingerprint, this.budget, (path) => fingerprintAt(files, path)),
    };
    return this.#stores;
  }

  *#findStored(id: string): Task<StoredObject | undefined> {
    const { packs, loose, facts } = this.#stores!;
    for (const pack of packs) {
      const offset = yield* pack.index.locate(id);
      if (offset !== undefined) return yield* pack.read(offset);
    }
    for (const directory of loose) {
      const found = yield* directory.find(id);
      if (!found) continue;
      facts.dependOn(found.source);
      return found.object;
    }
    return undefined;
  }
}

function standInFor(id: string, replacements: Replacements, depth = 0): string {
  const replacement = replacements.get(id);
  if (replacement === undefined) return id;
  if (depth === deepestReplacement) throw fatal(`replace depth too high for object ${id}`);
  return standInFor(replacement, replacements, depth + 1);
}
