import { randomFillSync } from "node:crypto";
import type { Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import { HostError } from "@x/bridge/guest";
import { lockLevels } from "../job.ts";
import { DatabaseFile } from "./database-file.ts";
import { ScratchFile } from "./scratch-file.ts";
import type { Storage } from "./storage.ts";

type OpenFiles = Map<number, DatabaseFile | ScratchFile>;

const unixEpochInJulianMs = 210_866_760_000_000n;
const longestPath = 4096;

/** Makes `storage` the only way by which SQLite reaches a file. */
export function installVfs(sqlite: Sqlite3Static, storage: Storage): void {
  const { capi, wasm } = sqlite;
  const files: OpenFiles = new Map();
  const io = Object.assign(new capi.sqlite3_io_methods(), { $iVersion: 1 });
  io.installMethods({ ...contentMethods(sqlite, storage, files), ...transactionMethods(sqlite, storage, files) });
  const vfs = new capi.sqlite3_vfs();
  Object.assign(vfs, {
    $iVersion: 2,
    $szOsFile: 8,
    $mxPathname: longestPath,
    $zName: wasm.allocCString("nacre", false),
  });
  vfs.installMethods({ ...pathMethods(sqlite, storage, files, io.pointer), ...machineMethods(sqlite) });
  for (const name of capi.sqlite3_js_vfs_list()) capi.sqlite3_vfs_unregister(capi.sqlite3_vfs_find(name));
  capi.sqlite3_vfs_register(vfs, 1);
}

function pathMethods({ capi, wasm }: Sqlite3Static, storage: Storage, files: OpenFiles, io: number) {
  const textAt = (pointer: number): string => wasm.cstrToJs(pointer) ?? "";
  const open = (path: string, flags: number): DatabaseFile | ScratchFile => {
    if (flags & capi.SQLITE_OPEN_WAL) throw new HostError("ENOTSUP", "write-ahead logs are not supported");
    if (flags & capi.SQLITE_OPEN_MAIN_DB && path) {
      if (!(flags & capi.SQLITE_OPEN_CREATE)) storage.host.call("stat", path);
      return new DatabaseFile(storage, path);
    }
    const file = new ScratchFile(storage);
    if (flags & capi.SQLITE_OPEN_MAIN_JOURNAL) {
      if (flags & capi.SQLITE_OPEN_CREATE) storage.remove(path);
      else file.write(0, storage.host.request("readFile", [path]).bytes ?? new Uint8Array());
      storage.journals.set(path, file);
    }
    return file;
  };
  return {
    xOpen: (_vfs: number, name: number, file: number, flags: number, outFlags: number) =>
      storage.attempt(capi.SQLITE_CANTOPEN, () => {
        wasm.pokePtr(file, 0);
        files.set(file, open(textAt(name), flags));
        wasm.pokePtr(file, io);
        if (outFlags) wasm.poke32(outFlags, flags);
        return 0;
      }),
    xDelete: (_vfs: number, name: number, _sync: number) =>
      storage.attempt(capi.SQLITE_IOERR_DELETE, () => void storage.remove(textAt(name))),
    xAccess: (_vfs: number, name: number, _flags: number, out: number) =>
      storage.attempt(capi.SQLITE_IOERR_ACCESS, () => void wasm.poke32(out, storage.sizeOf(textAt(name)) ? 1 : 0)),
    xFullPathname: (_vfs: number, name: number, size: number, out: number) =>
      storage.attempt(capi.SQLITE_CANTOPEN, () => {
        const path = Buffer.from(`${storage.locate(textAt(name))}\0`);
        if (path.length > size) return capi.SQLITE_CANTOPEN;
        wasm.heap8u().set(path, out);
        return 0;
      }),
  };
}

function machineMethods({ wasm }: Sqlite3Static) {
  return {
    xRandomness: (_vfs: number, size: number, out: number) =>
      randomFillSync(wasm.heap8u().subarray(out, out + size)).length,
    xSleep(_vfs: number, microseconds: number) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, microseconds / 1000);
      return microseconds;
    },
    xGetLastError: (_vfs: number, _size: number, _out: number) => 0,
    xCurrentTimeInt64(_vfs: number, out: number) {
      wasm.poke64(out, unixEpochInJulianMs + BigInt(Date.now()));
      return 0;
    },
  };
}

function contentMethods({ capi, wasm }: Sqlite3Static, storage: Storage, files: OpenFiles) {
  return {
    xRead: (file: number, out: number, length: number, offset: bigint) =>
      storage.attempt(capi.SQLITE_IOERR_READ, () => {
        const bytes = files.get(file)!.read(Number(offset), length);
        wasm.heap8u().set(bytes, out);
        wasm.heap8u().fill(0, out + bytes.length, out + length);
        return bytes.length < length ? capi.SQLITE_IOERR_SHORT_READ : 0;
      }),
    xWrite: (file: number, start: number, length: number, offset: bigint) =>
      storage.attempt(
        capi.SQLITE_IOERR_WRITE,
        () => void files.get(file)!.write(Number(offset), wasm.heap8u().subarray(start, start + length)),
      ),
    xTruncate: (file: number, size: bigint) =>
      storage.attempt(capi.SQLITE_IOERR_TRUNCATE, () => void files.get(file)!.truncate(Number(size))),
    xFileSize: (file: number, out: number) =>
      storage.attempt(capi.SQLITE_IOERR_FSTAT, () => void wasm.poke64(out, BigInt(files.get(file)!.size))),
    xClose: (pointer: number) =>
      storage.attempt(capi.SQLITE_IOERR_CLOSE, () => {
        const file = files.get(pointer)!;
        files.delete(pointer);
        for (const [path, journal] of storage.journals) if (journal === file) storage.journals.delete(path);
        return void file.close();
      }),
    xSectorSize: (_file: number) => 512,
    xDeviceCharacteristics: (_file: number) => 0,
  };
}

function transactionMethods({ capi, wasm }: Sqlite3Static, storage: Storage, files: OpenFiles) {
  const onDatabase = (
    pointer: number,
    failureCode: number,
    step: (file: DatabaseFile) => number | undefined,
  ): number => {
    const file = files.get(pointer);
    return file instanceof DatabaseFile ? storage.attempt(failureCode, () => step(file)) : 0;
  };
  return {
    // `SQLITE_FCNTL_SYNC` marks a commit even with `PRAGMA synchronous = OFF`, and a second phase follows a truncation.
    xFileControl: (pointer: number, operation: number, _argument: number) =>
      operation === capi.SQLITE_FCNTL_SYNC || operation === capi.SQLITE_FCNTL_COMMIT_PHASETWO
        ? onDatabase(pointer, capi.SQLITE_IOERR_WRITE, (file) => void file.commit())
        : capi.SQLITE_NOTFOUND,
    xSync: (_file: number, _flags: number) => 0,
    xLock: (pointer: number, level: number) =>
      onDatabase(pointer, capi.SQLITE_READONLY, (file) => {
        if (level >= lockLevels.reserved) file.openForWriting();
        return file.lock(level) ? 0 : capi.SQLITE_BUSY;
      }),
    xUnlock: (pointer: number, level: number) =>
      onDatabase(pointer, capi.SQLITE_IOERR_UNLOCK, (file) => {
        file.discard();
        return void file.lock(level);
      }),
    xCheckReservedLock: (pointer: number, out: number) =>
      onDatabase(
        pointer,
        capi.SQLITE_IOERR_CHECKRESERVEDLOCK,
        (file) => void wasm.poke32(out, Number(file.hasRivalWriter)),
      ),
  };
}
