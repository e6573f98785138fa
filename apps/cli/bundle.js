// Bundles the program into dist/program.js, with its bytecode beside it, and dist/nacre.js to load the two.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

// CommonJS starts sooner than a module, and only a script's bytecode can be saved.
const shared = {
  outdir: "dist",
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20.19",
  logLevel: "warning",
};

rmSync("dist", { recursive: true, force: true });
await build({ ...shared, entryPoints: ["src/nacre.ts", "src/warm.ts"] });
await build({
  ...shared,
  entryPoints: ["src/program.ts"],
  minify: true,
  // A script with saved bytecode cannot import. What is outside the bundle is required instead, on first use as before.
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "bundleUrl" },
  banner: {
    js: '(function (module, require, __filename, __dirname) {"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;',
  },
  footer: { js: "})" },
});
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
execFileSync(process.execPath, ["dist/warm.js"]);
rmSync("dist/warm.js");
