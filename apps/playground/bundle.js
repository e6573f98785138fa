// Builds the static site into dist/site. The worker's code travels inside the page's script, and neither is a module,
// so that the site also works when it is opened as a file.
import { copyFileSync } from "node:fs";
import { keepNotices } from "@x/build/notices";
import { build } from "esbuild";

const common = {
  bundle: true,
  format: "iife",
  target: "es2023",
  minify: true,
  logLevel: "warning",
  plugins: [keepNotices],
};

const worker = await build({ ...common, entryPoints: ["src/page/worker.ts"], write: false });
await build({
  ...common,
  entryPoints: { page: "src/page/main.ts", style: "src/page/style/index.css" },
  outdir: "dist/site",
  define: { workerSource: JSON.stringify(worker.outputFiles[0].text) },
});
for (const name of ["index.html", "icon.svg"]) copyFileSync(`src/page/${name}`, `dist/site/${name}`);
copyFileSync("dist/THIRD-PARTY-NOTICES.txt", "dist/site/THIRD-PARTY-NOTICES.txt");
