import type { ContentStore } from "@x/shell";
import pg from "pg";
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

/** One implicit transaction. The lock lets replicas that start together make the tables once. */
const schema = `
  select pg_advisory_xact_lock(hashtext('nacre_format'));
  create table if not exists nacre_format (format integer primary key);
  insert into nacre_format select ${storeFormat} where not exists (select from nacre_format);
  create table if not exists nacre_sessions (
    id text primary key, version integer not null, snapshot bytea not null, hashes text[] not null
  );
  create table if not exists nacre_contents (
    hash text primary key, bytes bytea not null, used timestamptz not null default now()
  );`;

export class PostgresStore implements Store {
  readonly #pool: pg.Pool;

  private constructor(pool: pg.Pool) {
    this.#pool = pool;
  }

  static async open(connectionString: string): Promise<PostgresStore> {
    const pool = new pg.Pool({ connectionString });
    // The pool replaces an idle connection that breaks; without a listener, that would end the process.
    pool.on("error", () => {});
    try {
      await pool.query(schema);
      checkFormat((await pool.query("select format from nacre_format")).rows[0].format);
    } catch (error) {
      await pool.end();
      throw error;
    }
    return new PostgresStore(pool);
  }

  readonly contents: ContentStore = {
    missing: async (hashes) => {
      if (hashes.length === 0) return [];
      // Rows are locked in one order, so that two sessions which share contents cannot deadlock.
      const { rows } = await this.#pool.query<{ hash: string }>(
        `update nacre_contents set used = now()
         where hash in (select hash from nacre_contents where hash = any($1) order by hash for update) returning hash`,
        [hashes],
      );
      const present = new Set(rows.map(({ hash }) => hash));
      return hashes.filter((hash) => !present.has(hash));
    },
    put: (hash, bytes) =>
      this.#pool.query("insert into nacre_contents values ($1, $2) on conflict (hash) do update set used = now()", [
        hash,
        bytes,
      ]),
    get: async (hash) =>
      (await this.#pool.query("select bytes from nacre_contents where hash = $1", [hash])).rows[0]?.bytes,
  };

  async version(id: string): Promise<number> {
    return (await this.#pool.query("select version from nacre_sessions where id = $1", [id])).rows[0]?.version ?? 0;
  }

  async load(id: string): Promise<StoredSession | undefined> {
    return (await this.#pool.query<StoredSession>("select version, snapshot from nacre_sessions where id = $1", [id]))
      .rows[0];
  }

  async save(id: string, { after, snapshot, hashes }: Save): Promise<number> {
    const statement =
      after === 0
        ? "insert into nacre_sessions values ($1, $2::integer + 1, $3, $4) on conflict do nothing"
        : "update nacre_sessions set version = $2 + 1, snapshot = $3, hashes = $4 where id = $1 and version = $2";
    const { rowCount } = await this.#pool.query(statement, [id, after, snapshot, hashes]);
    if (rowCount !== 1) throw new SaveConflictError(id);
    return after + 1;
  }

  async delete(id: string): Promise<void> {
    await this.#pool.query("delete from nacre_sessions where id = $1", [id]);
  }

  async collect({ graceMs = defaultGraceMs }: CollectOptions = {}): Promise<number> {
    const { rowCount } = await this.#pool.query(
      `delete from nacre_contents
       where used < now() - $1 * interval '1 millisecond'
         and not exists (select from (select unnest(hashes) as named from nacre_sessions) as names where named = hash)`,
      [graceMs],
    );
    return rowCount ?? 0;
  }

  close(): Promise<void> {
    return this.#pool.end();
  }
}
