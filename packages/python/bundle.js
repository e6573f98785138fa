// Gathers all that the sandboxed process starts from: its program, Pyodide, and Python's image.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bundleProgram, embed } from "@x/build/embed";
import { addNotice } from "@x/build/notices";
import { loadPyodide, version } from "pyodide";

const pack = (content) => gzipSync(content).toString("base64");
const sources = readdirSync("lib")
  .filter((name) => name.endsWith(".py"))
  .map((name) => [name, readFileSync(`lib/${name}`, "utf8")]);
const inputs = JSON.stringify([version, sources, readFileSync("bundle.js", "utf8")]);
const cached = `node_modules/.cache/python-${createHash("sha256").update(inputs).digest("hex")}`;
if (!existsSync(cached)) {
  const names = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];
  const files = names.map((name) => [name, pack(readFileSync(`node_modules/pyodide/${name}`))]);
  mkdirSync("node_modules/.cache", { recursive: true });
  writeFileSync(cached, JSON.stringify({ ...Object.fromEntries(files), image: pack(await makeImage()) }));
}
const program = await bundleProgram("src/guest/main.ts", { format: "esm" });
embed({ ...JSON.parse(readFileSync(cached, "utf8")), "main.mjs": pack(program) });
addNotice("node_modules/pyodide");
rmSync("dist/guest", { recursive: true });

async function makeImage() {
  const pyodide = await loadPyodide({ _makeSnapshot: true, _sysExecutable: "/usr/bin/python3", jsglobals: {} });
  for (const [name, text] of sources) pyodide.FS.writeFile(`${pyodide._api.sitePackages}/${name}`, text);
  pyodide.runPython("import _nacre_main; _nacre_main.prepare(); del _nacre_main");
  return pyodide.makeMemorySnapshot();
}
