import type { SqlValue } from "@sqlite.org/sqlite-wasm";
import { encode } from "@x/kernel";
import type { Engine } from "./engine.ts";

/** The functions that the native program adds to the library's. */
export function addFunctions({ sqlite: { capi }, host, storage }: Engine, database: number): void {
  const define = (name: string, arity: number, flags: number, body: (...values: SqlValue[]) => SqlValue): void => {
    const call = (_context: number, ...values: SqlValue[]): SqlValue =>
      values.includes(null) ? null : body(...values);
    capi.sqlite3_create_function(
      database,
      name,
      arity,
      (capi.SQLITE_UTF8 | flags) as typeof capi.SQLITE_UTF8,
      0,
      call,
      0,
      0,
    );
  };
  define("regexp", 2, capi.SQLITE_DETERMINISTIC, (pattern, text) =>
    Number(new RegExp(String(pattern)).test(String(text))),
  );
  // These may not be called by the triggers and views of a database that someone else made.
  define("readfile", 1, capi.SQLITE_DIRECTONLY, (path) =>
    storage.sizeOf(String(path)) === undefined ? null : (host.request("readFile", [path]).bytes ?? new Uint8Array()),
  );
  define("writefile", 2, capi.SQLITE_DIRECTONLY, (path, data) => {
    const bytes = data instanceof Uint8Array ? data : encode(String(data));
    storage.writeWhole(String(path), bytes);
    return bytes.length;
  });
}
