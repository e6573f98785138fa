import { fileURLToPath } from "node:url";
import { DirectoryStore } from "./directory.ts";
import { longestTimeoutMs, type Store } from "./store.ts";

export interface StoreOptions {
  /** How long PostgreSQL may take to connect or to answer. Large files get longer. The default is 10 seconds. */
  readonly timeoutMs?: number;
}

/** Opens `postgres://…`, or a directory by its path or `file:` URL, and makes what is missing there. */
export async function openStore(location: string, { timeoutMs = 10_000 }: StoreOptions = {}): Promise<Store> {
  if (!(timeoutMs > 0)) throw new TypeError("timeoutMs: expected a positive number");
  const scheme = /^([a-z][a-z\d+]+):\/\//i.exec(location)?.[1];
  if (scheme === "postgres" || scheme === "postgresql")
    return (await import("./postgres.ts")).PostgresStore.open(location, Math.min(timeoutMs, longestTimeoutMs));
  if (scheme !== undefined && scheme !== "file")
    throw new TypeError(`a store is a directory or postgres://…, not ${scheme}://…`);
  return DirectoryStore.open(scheme ? fileURLToPath(location) : location);
}
