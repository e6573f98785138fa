import type { ContentStore } from "@x/shell";
import pg from "pg";
import {
  type CollectOptions,
  checkFormat,
  defaultGraceMs,
  longestTimeoutMs,
  type Save,
  SaveConflictError,
  type Store,
  type StoredSession,
  StoreTimeoutError,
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

/** A `bytea` arrives as one string of twice its size, and a string that is too long ends the process. */
const pieceBytes = 8 * 2 ** 20;
/** PostgreSQL takes no larger message, and drops the connection at one. */
const maxValueBytes = 2 ** 30 - 2 ** 20;
/** The slowest transfer that is not taken for a stall: 2 MB a second. */
const bytesPerMs = 2000;

export class PostgresStore implements Store {
  readonly #pool: pg.Pool;
  readonly #timeoutMs: number;

  private constructor(pool: pg.Pool, timeoutMs: number) {
    this.#pool = pool;
    this.#timeoutMs = timeoutMs;
  }

  static async open(connectionString: string, timeoutMs: number): Promise<PostgresStore> {
    const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: timeoutMs, keepAlive: true });
    const store = new PostgresStore(pool, timeoutMs);
    // The pool replaces an idle connection that breaks; without a listener, that would end the process.
    pool.on("error", () => {});
    try {
      await store.#query(schema);
      checkFormat((await store.#query("select format from nacre_format")).rows[0]?.format);
    } catch (error) {
      await pool.end();
      throw error;
    }
    return store;
  }

  readonly contents: ContentStore = {
    missing: async (hashes) => {
      if (hashes.length === 0) return [];
      // Rows are locked in one order, so that two sessions which share contents cannot deadlock.
      const { rows } = await this.#query<{ hash: string }>(
        `update nacre_contents set used = now()
         where hash in (select hash from nacre_contents where hash = any($1) order by hash for update) returning hash`,
        [hashes],
      );
      const present = new Set(rows.map(({ hash }) => hash));
      return hashes.filter((hash) => !present.has(hash));
    },
    put: async (hash, bytes) => {
      const statement = "insert into nacre_contents values ($1, $2) on conflict (hash) do update set used = now()";
      await this.#query(statement, [hash, bytes], timeToSend(bytes));
    },
    get: async (hash) =>
      (await this.#read("select 0 as version, bytes from nacre_contents where hash = $1", hash))?.bytes,
  };

  async version(id: string): Promise<number> {
    return (await this.#query("select version from nacre_sessions where id = $1", [id])).rows[0]?.version ?? 0;
  }

  async load(id: string): Promise<StoredSession | undefined> {
    const found = await this.#read("select version, snapshot as bytes from nacre_sessions where id = $1", id);
    return found && { version: found.version, snapshot: found.bytes };
  }

  async save(id: string, { after, snapshot, hashes }: Save): Promise<number> {
    const statement =
      after === 0
        ? "insert into nacre_sessions values ($1, $2::integer + 1, $3, $4) on conflict do nothing"
        : "update nacre_sessions set version = $2 + 1, snapshot = $3, hashes = $4 where id = $1 and version = $2";
    const { rowCount } = await this.#query(statement, [id, after, snapshot, hashes], timeToSend(snapshot));
    if (rowCount !== 1) throw new SaveConflictError(id);
    return after + 1;
  }

  async delete(id: string): Promise<void> {
    await this.#query("delete from nacre_sessions where id = $1", [id]);
  }

  async collect({ graceMs = defaultGraceMs }: CollectOptions = {}): Promise<number> {
    const { rowCount } = await this.#query(
      `delete from nacre_contents
       where used < now() - $1 * interval '1 millisecond'
         and not exists (select from (select unnest(hashes) as named from nacre_sessions) as names where named = hash)`,
      [graceMs],
      defaultGraceMs,
    );
    return rowCount ?? 0;
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  /** Runs a query for one row of `version` and `bytes`. Large bytes come in pieces, all from one statement. */
  async #read(select: string, key: string): Promise<{ version: number; bytes: Uint8Array } | undefined> {
    const { rows } = await this.#query(
      `select version, length(bytes) as size, case when length(bytes) <= ${pieceBytes} then bytes end as bytes
       from (${select}) as found`,
      [key],
    );
    const [found] = rows;
    if (!found || found.bytes) return found && { version: found.version, bytes: found.bytes };
    // Appending nothing, behind `offset 0`, has the server decompress the value once and not for each piece.
    const { rows: pieces } = await this.#query<{ version: number; start: number; piece: Buffer }>(
      `select version, start, substring(whole from start for ${pieceBytes}) as piece
       from (select version, bytes || ''::bytea as whole from (${select}) as found offset 0) as expanded,
         generate_series(1, greatest(length(whole), 1), ${pieceBytes}) as start`,
      [key],
      found.size / bytesPerMs,
    );
    pieces.sort((a, b) => a.start - b.start);
    return pieces[0] && { version: pieces[0].version, bytes: Buffer.concat(pieces.map(({ piece }) => piece)) };
  }

  /** A connection that does not answer in time is closed, and the pool makes another for the next query. */
  async #query<Row extends pg.QueryResultRow>(
    text: string,
    values: unknown[] = [],
    extraMs = 0,
  ): Promise<pg.QueryResult<Row>> {
    const config = { text, values, query_timeout: Math.min(Math.ceil(this.#timeoutMs + extraMs), longestTimeoutMs) };
    try {
      return await this.#pool.query<Row>(config);
    } catch (error) {
      // The driver's own timeouts have no code.
      const timedOut = error instanceof Error && !("code" in error) && /timeout/i.test(error.message);
      throw timedOut ? new StoreTimeoutError({ cause: error }) : error;
    }
  }
}

function timeToSend({ length }: Uint8Array): number {
  if (length <= maxValueBytes) return length / bytesPerMs;
  throw new RangeError(`PostgreSQL cannot keep a file of ${length} bytes, so nothing of this call was saved`);
}
