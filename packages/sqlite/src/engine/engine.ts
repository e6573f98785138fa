import initialize, { type Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import binary from "@sqlite.org/sqlite-wasm/sqlite3.wasm";
import type { HostLine } from "@x/bridge/guest";
import { type TimeZone, timeZone } from "@x/utility";
import type { Job } from "../job.ts";
import { Storage } from "../storage/storage.ts";
import { installVfs } from "../storage/vfs.ts";

export interface Engine {
  readonly sqlite: Sqlite3Static;
  readonly host: HostLine;
  readonly storage: Storage;
}

const compiled = new WebAssembly.Module(binary);

/** A new SQLite, whose only files are the shell's. */
export async function startEngine(host: HostLine, { cwd, env: variables }: Job): Promise<Engine> {
  const wasmMemory = new WebAssembly.Memory({ initial: 128, maximum: 32_768 });
  const storage = new Storage(host, cwd, wasmMemory);
  host.meter(wasmMemory, () => storage.heldBytes);
  const instantiateWasm = (imports: WebAssembly.Imports, receive: (...made: unknown[]) => void): void => {
    const env = { ...imports.env, _localtime_js: localTimeIn(timeZone(new Map(variables).get("TZ")), wasmMemory) };
    receive(new WebAssembly.Instance(compiled, { ...imports, env }), compiled);
  };
  // These are Emscripten's settings, which the declarations leave out. The version is pinned for their sake.
  const sqlite: Sqlite3Static = await Reflect.apply(initialize, undefined, [{ wasmMemory, instantiateWasm }]);
  installVfs(sqlite, storage);
  return { sqlite, host, storage };
}

/** Fills a `struct tm`. The host's time zone is no business of a script's. */
function localTimeIn(zone: TimeZone, memory: WebAssembly.Memory): (seconds: bigint, pointer: number) => number {
  return (seconds, pointer) => {
    const date = new Date((Number(seconds) + zone(Number(seconds) * 1000).offset) * 1000);
    const time = [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()];
    const day = [date.getUTCDate(), date.getUTCMonth(), date.getUTCFullYear() - 1900];
    new Int32Array(memory.buffer, pointer).set([...time, ...day]);
    return 0;
  };
}
