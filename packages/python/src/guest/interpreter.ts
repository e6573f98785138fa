import { constants, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { PyodideAPI } from "pyodide";

/** Starts Python from the image. It has run no script, and knows of no shell. `imports` replace Emscripten's own. */
export async function startInterpreter(directory: string, imports: object): Promise<PyodideAPI> {
  // The permission model forbids the real one, from which Emscripten reads the flags of `open`.
  Object.assign(process, { binding: () => ({ fs: constants }) });
  const { loadPyodide }: typeof import("pyodide") = await import(pathToFileURL(join(directory, "pyodide.mjs")).href);
  const settings = {
    indexURL: directory,
    jsglobals: {},
    _sysExecutable: "/usr/bin/python3",
    _loadSnapshot: readFileSync(join(directory, "image")),
    // Standard output is the line to the host.
    stdin: () => null,
    stdout: console.error,
    stderr: console.error,
  };
  // Pyodide has no setting for what its interpreter imports.
  const { instantiate } = WebAssembly;
  Object.assign(WebAssembly, {
    instantiate(binary: BufferSource, given?: WebAssembly.Imports) {
      if (given?.env?._localtime_js) Object.assign(given.env, imports);
      return instantiate(binary, given);
    },
  });
  return loadPyodide(settings);
}
