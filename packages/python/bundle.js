// Makes dist/sandbox, which with Pyodide is all that the sandboxed process can read: its program, and Python's image.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { keepNotices } from "@x/build/notices";
import { build } from "esbuild";
import { loadPyodide, version } from "pyodide";

rmSync("dist/guest", { recursive: true, force: true });
await build({
  entryPoints: ["src/guest/main.ts"],
  outfile: "dist/sandbox/main.mjs",
  bundle: true,
  format: "esm",
  platform: "node",
  plugins: [keepNotices],
  logLevel: "warning",
});

const sources = readdirSync("lib")
  .filter((name) => name.endsWith(".py"))
  .map((name) => [name, readFileSync(`lib/${name}`, "utf8")]);
const inputs = JSON.stringify([version, sources, readFileSync("bundle.js", "utf8")]);
const cached = `node_modules/.cache/image-${createHash("sha256").update(inputs).digest("hex")}`;
if (!existsSync(cached)) {
  mkdirSync("node_modules/.cache", { recursive: true });
  writeFileSync(cached, gzipSync(await makeImage(), { level: 1 }));
}
copyFileSync(cached, "dist/sandbox/image.gz");

async function makeImage() {
  const pyodide = await loadPyodide({ _makeSnapshot: true, _sysExecutable: "/usr/bin/python3", jsglobals: {} });
  for (const [name, text] of sources) pyodide.FS.writeFile(`${pyodide._api.sitePackages}/${name}`, text);
  pyodide.runPython("import _nacre_main; _nacre_main.prepare(); del _nacre_main");
  return pyodide.makeMemorySnapshot();
}
