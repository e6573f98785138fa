import { timerFunctions } from "../loop.ts";
import { cp, cpSync } from "./fs-copy.ts";
import { Dirent, Stats } from "./fs-stats.ts";
import * as streams from "./fs-streams.ts";
import * as sync from "./fs-sync.ts";

type Operation = (...args: unknown[]) => unknown;

/** Each has a form with a callback and a form with a promise, which do the work at once and report later. */
const operations = Object.entries(sync)
  .filter(([name]) => name !== "existsSync")
  .map(([name, operation]) => [name.replace(/Sync$/, ""), operation as Operation] as const)
  .concat([["cp", cp as Operation]]);

function withCallback(operation: Operation): Operation {
  return (...args) => {
    const callback = args.pop() as Operation;
    const report = (...outcome: unknown[]): unknown => timerFunctions.setImmediate(callback, ...outcome);
    // `read` and `write` also give back what they were given.
    const more = operation === sync.readSync || operation === sync.writeSync ? [args[1]] : [];
    withPromise(operation)(...args).then((result) => report(null, result, ...more), report);
  };
}

function withPromise(operation: Operation): (...args: unknown[]) => Promise<unknown> {
  return async (...args) => operation(...args);
}

async function open(...args: Parameters<typeof sync.openSync>): Promise<object> {
  const fd = sync.openSync(...args);
  const bound = (operation: unknown): Operation => withPromise((operation as Operation).bind(undefined, fd));
  return {
    fd,
    close: bound(sync.closeSync),
    stat: bound(sync.fstatSync),
    sync: bound(sync.fsyncSync),
    truncate: bound(sync.ftruncateSync),
    readFile: bound(sync.readFileSync),
    writeFile: bound(sync.writeFileSync),
    appendFile: bound(sync.writeFileSync),
    read: async (buffer: Uint8Array, ...rest: unknown[]) => ({ bytesRead: sync.readSync(fd, buffer, ...rest), buffer }),
    write: async (buffer: string, ...rest: unknown[]) => ({
      bytesWritten: sync.writeSync(fd, buffer, ...rest),
      buffer,
    }),
  };
}

const constants = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1, COPYFILE_EXCL: 1 };

export const promises = {
  ...Object.fromEntries(operations.map(([name, operation]) => [name, withPromise(operation)])),
  open,
  constants,
};

export const fs: object = {
  ...sync,
  ...streams,
  cpSync,
  ...Object.fromEntries(operations.map(([name, operation]) => [name, withCallback(operation)])),
  constants,
  promises,
  Dirent,
  Stats,
};
