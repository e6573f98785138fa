// Bundles what runs inside QuickJS into one script. There, Node's portable modules are their ports to the browser.
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { keepNotices } from "@x/build/notices";
import { build } from "esbuild";

const require = createRequire(import.meta.url);
const ports = {
  assert: "assert/",
  buffer: "buffer/",
  events: "events/",
  path: "path-browserify",
  stream: "stream-browserify",
  string_decoder: "string_decoder/",
  util: "util/",
};
const filter = new RegExp(`^(node:)?(${Object.keys(ports).join("|")})$`);
const resolvePort = ({ path }) => ({ path: require.resolve(ports[path.replace("node:", "")]) });

rmSync("dist/library", { recursive: true, force: true });
await build({
  entryPoints: ["src/library/main.ts"],
  outfile: "dist/library.js",
  bundle: true,
  format: "iife",
  globalName: "library",
  target: "es2023",
  minifyWhitespace: true,
  // The package has no side effects, but its library does.
  ignoreAnnotations: true,
  plugins: [keepNotices, { name: "ports", setup: (bundler) => bundler.onResolve({ filter }, resolvePort) }],
  // The script's value is the library, and it leaves no global of its own.
  banner: { js: "(natives) => {" },
  footer: { js: "return library; }" },
  logLevel: "warning",
});
