import { checkMemoryBytes } from "@x/bridge";
import type { LazyCommand } from "@x/kernel";

export interface SqliteOptions {
  /** The most memory that one `sqlite3` may have; 256 MiB unless set. */
  readonly memoryBytes?: number | undefined;
  /** The size that a database file may grow to. A commit that would pass it fails, and changes nothing. */
  readonly maxDatabaseBytes?: number | undefined;
}

/** `sqlite3`, loaded on first use. */
export function sqliteCommands(options: SqliteOptions = {}): LazyCommand[] {
  const memoryBytes = checkMemoryBytes(options.memoryBytes ?? 256 * 2 ** 20, 16);
  const { maxDatabaseBytes } = options;
  if (maxDatabaseBytes !== undefined && !(maxDatabaseBytes >= 0))
    throw new TypeError("maxDatabaseBytes: expected a number that is not negative");
  const load = async () => (await import("./command.ts")).defineSqlite(memoryBytes, maxDatabaseBytes);
  return [{ name: "sqlite3", summary: "query and change SQLite databases", load }];
}
