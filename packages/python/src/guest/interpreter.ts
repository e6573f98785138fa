import { constants, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import type { PyodideAPI } from "pyodide";

/** Starts Python from the image. It has run no script, and knows of no shell. */
export async function startInterpreter(directory: string): Promise<PyodideAPI> {
  process.env.TZ = "UTC";
  // The permission model forbids the real one, from which Emscripten reads the flags of `open`.
  Object.assign(process, { binding: () => ({ fs: constants }) });
  const { loadPyodide }: typeof import("pyodide") = await import(pathToFileURL(join(directory, "pyodide.mjs")).href);
  const settings = {
    indexURL: directory,
    jsglobals: {},
    _sysExecutable: "/usr/bin/python3",
    _loadSnapshot: gunzipSync(readFileSync(new URL("image.gz", import.meta.url)), { chunkSize: 2 ** 26 }),
    // Standard output is the line to the host.
    stdin: () => null,
    stdout: console.error,
    stderr: console.error,
  };
  return loadPyodide(settings);
}
