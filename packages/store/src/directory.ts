import { createHash, randomUUID } from "node:crypto";
import { link, mkdir, open, readdir, readFile, rename, rm, stat, truncate, utimes } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ContentStore } from "@x/shell";
import {
  type CollectOptions,
  checkFormat,
  defaultGraceMs,
  type Save,
  SaveConflictError,
  type Store,
  type StoredSession,
  storeFormat,
} from "./store.ts";

/** Gives `undefined` for one kind of failure. */
function unless<T>(code: string, work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: NodeJS.ErrnoException) => (error.code === code ? undefined : Promise.reject(error)));
}

async function sync(path: string, data?: Uint8Array | string): Promise<void> {
  const file = await open(path, data === undefined ? "r" : "wx", 0o600);
  try {
    if (data !== undefined) await file.writeFile(data);
    await file.sync();
  } finally {
    await file.close();
  }
}

/**
 * A store in a directory, which several processes may share. Version N of a session is the file `sessions/HASH/N`,
 * made by a hard link, which fails if it exists: so only one save can follow N - 1, and no lock can go stale.
 */
export class DirectoryStore implements Store {
  readonly #root: string;

  private constructor(root: string) {
    this.#root = root;
  }

  static async open(root: string): Promise<DirectoryStore> {
    for (const name of ["sessions", "contents", "drafts"])
      await mkdir(join(root, name), { recursive: true, mode: 0o700 });
    const store = new DirectoryStore(root);
    await store.#publish(join(root, "format"), `${storeFormat}\n`);
    checkFormat(Number(await readFile(join(root, "format"), "utf8")));
    return store;
  }

  readonly contents: ContentStore = {
    missing: async (hashes) => {
      const now = new Date();
      const present = await Promise.all(
        hashes.map((hash) =>
          unless(
            "ENOENT",
            utimes(this.#contentPath(hash), now, now).then(() => true),
          ),
        ),
      );
      return hashes.filter((_, index) => !present[index]);
    },
    put: (hash, bytes) => this.#publish(this.#contentPath(hash), bytes),
    get: (hash) => unless("ENOENT", readFile(this.#contentPath(hash))),
  };

  async version(id: string): Promise<number> {
    return (await this.#versions(this.#sessionPath(id))).at(-1) ?? 0;
  }

  async load(id: string): Promise<StoredSession | undefined> {
    return this.#readLatest(this.#sessionPath(id));
  }

  async save(id: string, { after, snapshot, hashes }: Save): Promise<number> {
    const directory = this.#sessionPath(id);
    const version = after + 1;
    if ((await this.version(id)) !== after) throw new SaveConflictError(id);
    if (await mkdir(directory, { recursive: true })) await sync(dirname(directory));
    const record = Buffer.concat([Buffer.from(`${hashes.join(" ")}\n`), snapshot]);
    if (!(await this.#publish(join(directory, `${version}`), record))) throw new SaveConflictError(id);
    // The name of the version before stays until `collect`, so that a late save cannot take it.
    if (after > 0) await unless("ENOENT", truncate(join(directory, `${after}`)));
    return version;
  }

  async delete(id: string): Promise<void> {
    const doomed = this.#draftPath();
    await unless("ENOENT", rename(this.#sessionPath(id), doomed));
    await rm(doomed, { recursive: true, force: true });
  }

  async collect({ graceMs = defaultGraceMs }: CollectOptions = {}): Promise<number> {
    const cutoff = Date.now() - graceMs;
    const removeIfOld = async (path: string): Promise<boolean> => {
      const old = ((await unless("ENOENT", stat(path)))?.mtimeMs ?? cutoff) < cutoff;
      if (old) await rm(path, { recursive: true, force: true });
      return old;
    };
    const named = new Set<string>();
    for (const directory of await this.#list("sessions")) {
      const latest = await this.#readLatest(directory);
      for (const hash of latest?.hashes ?? []) named.add(this.#contentPath(hash));
      for (const version of await this.#versions(directory)) {
        if (latest && version < latest.version) await removeIfOld(join(directory, `${version}`));
      }
    }
    for (const draft of await this.#list("drafts")) await removeIfOld(draft);
    let removed = 0;
    for (const path of await this.#list("contents")) if (!named.has(path) && (await removeIfOld(path))) removed++;
    return removed;
  }

  async close(): Promise<void> {}

  async #readLatest(directory: string): Promise<(StoredSession & { hashes: string[] }) | undefined> {
    for (let tried = 0; ; ) {
      const version = (await this.#versions(directory)).at(-1);
      if (version === undefined) return undefined;
      const record = await unless("ENOENT", readFile(join(directory, `${version}`)));
      // A save that has just replaced this version may have emptied it in mid-read.
      const end = (await this.#versions(directory)).at(-1) === version ? (record?.indexOf(10) ?? -1) : -1;
      if (record && end >= 0)
        return {
          version,
          snapshot: record.subarray(end + 1),
          hashes: record.toString("latin1", 0, end).split(" ").filter(Boolean),
        };
      if (tried === version) throw new Error(`the store is damaged: version ${version} of a session is empty`);
      tried = version;
    }
  }

  async #versions(directory: string): Promise<number[]> {
    return ((await unless("ENOENT", readdir(directory))) ?? [])
      .map(Number)
      .filter(Number.isInteger)
      .sort((a, b) => a - b);
  }

  async #list(name: string): Promise<string[]> {
    return (await readdir(join(this.#root, name))).map((entry) => join(this.#root, name, entry));
  }

  /** Makes a whole, durable file, unless the name is taken. */
  async #publish(path: string, data: Uint8Array | string): Promise<boolean> {
    const draft = this.#draftPath();
    try {
      await sync(draft, data);
      const made = await unless(
        "EEXIST",
        link(draft, path).then(() => true),
      );
      await sync(dirname(path));
      return made ?? false;
    } finally {
      await rm(draft, { force: true });
    }
  }

  #draftPath(): string {
    return join(this.#root, "drafts", randomUUID());
  }

  #sessionPath(id: string): string {
    return join(this.#root, "sessions", createHash("sha256").update(id).digest("hex"));
  }

  #contentPath(hash: string): string {
    if (!/^[0-9a-f]{64}$/.test(hash)) throw new TypeError("expected a SHA-256 in hexadecimal");
    return join(this.#root, "contents", hash);
  }
}
