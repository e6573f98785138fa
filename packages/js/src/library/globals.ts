import { libraryName } from "../natives.ts";
import { timerFunctions } from "./loop.ts";
import { Buffer } from "./node/buffer.ts";
import { console } from "./node/console.ts";
import { revealContents } from "./node/inspect.ts";
import { process } from "./node/process.ts";
import { AbortController, AbortSignal } from "./web/abort.ts";
import { crypto } from "./web/crypto.ts";
import { fetch, Response } from "./web/fetch.ts";
import { markClockTimes } from "./web/local-time.ts";
import { installLocales } from "./web/locales.ts";

export function installGlobals(): void {
  Object.assign(globalThis, timerFunctions, { Buffer, console, global: globalThis, process });
  Object.assign(globalThis, { AbortController, AbortSignal, crypto, fetch, Response });
  Reflect.deleteProperty(globalThis, "Atomics");
  markClockTimes();
  installLocales();
  revealContents();
  Error.prepareStackTrace = formatStack;
}

/** Stacks as V8 writes them, with the message first. */
function formatStack(error: Error, sites: NodeJS.CallSite[]): string {
  const frames = sites
    .filter((site) => site.getFileName() && site.getFileName() !== libraryName)
    .map((site) => {
      const place = `${site.getFileName()}:${site.getLineNumber()}:${site.getColumnNumber()}`;
      return `\n    at ${site.getFunctionName() ? `${site.getFunctionName()} (${place})` : place}`;
    });
  return Error.prototype.toString.call(error) + frames.join("");
}
