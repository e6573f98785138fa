import { fileURLToPath } from "node:url";
import { DirectoryStore } from "./directory.ts";
import type { Store } from "./store.ts";

/** Opens `postgres://…`, or a directory by its path or `file:` URL, and makes what is missing there. */
export async function openStore(location: string): Promise<Store> {
  const scheme = /^([a-z][a-z\d+]+):\/\//i.exec(location)?.[1];
  if (scheme === "postgres" || scheme === "postgresql")
    return (await import("./postgres.ts")).PostgresStore.open(location);
  if (scheme !== undefined && scheme !== "file")
    throw new TypeError(`a store is a directory or postgres://…, not ${scheme}://…`);
  return DirectoryStore.open(scheme ? fileURLToPath(location) : location);
}
