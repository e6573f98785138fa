import { timerFunctions } from "../loop.ts";
import { bufferSupplement } from "../node/buffer.ts";
import { console } from "../node/console.ts";
import { process } from "../node/process.ts";
import { fileURLToPath, pathToFileURL } from "../node/url.ts";
import { createRequire } from "./require.ts";

function loadAssert(): { strict: unknown } {
  require("../node/util.ts");
  return require("node:assert");
}

const os = {
  EOL: "\n",
  platform: (): string => process.platform,
  arch: (): string => process.arch,
  type: (): string => "Linux",
  hostname: (): string => "nacre",
  homedir: (): string => process.env.HOME ?? "/",
  tmpdir: (): string => process.env.TMPDIR ?? "/tmp",
  endianness: (): string => "LE",
};

const timerPromises = {
  setTimeout: (ms: number, value: unknown) => new Promise((resolve) => timerFunctions.setTimeout(resolve, ms, value)),
  setImmediate: (value: unknown) => new Promise((resolve) => timerFunctions.setImmediate(resolve, value)),
};

/** Each is set up when a script first asks for it. */
export const builtins: ReadonlyMap<string, () => unknown> = new Map(
  Object.entries({
    assert: loadAssert,
    "assert/strict": () => loadAssert().strict,
    buffer: () => ({ ...require("node:buffer"), ...bufferSupplement }),
    child_process: () => require("../node/child-process.ts").childProcess,
    console: () => console,
    crypto: () => require("../node/crypto.ts").crypto,
    events: () => require("node:events"),
    fs: () => require("../node/fs.ts").fs,
    "fs/promises": () => require("../node/fs.ts").promises,
    module: () => ({ createRequire, builtinModules: [...builtins.keys()] }),
    os: () => os,
    path: () => require("node:path"),
    "path/posix": () => require("node:path"),
    perf_hooks: () => ({ performance }),
    process: () => process,
    readline: () => require("../node/readline.ts").readline,
    "readline/promises": () => require("../node/readline.ts").readline,
    stream: () => require("../node/stream.ts").streams,
    "stream/promises": () => require("../node/stream.ts").streams.promises,
    string_decoder: () => require("node:string_decoder"),
    timers: () => timerFunctions,
    "timers/promises": () => timerPromises,
    url: () => ({ URL, URLSearchParams, fileURLToPath, pathToFileURL }),
    util: () => require("../node/util.ts").util,
  }),
);
