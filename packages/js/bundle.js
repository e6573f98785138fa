// Bundles what runs inside QuickJS into one script, and that with the engine into the thread's. In QuickJS, Node's
// portable modules are their ports to the browser.
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { bundleProgram, embed } from "@x/build/embed";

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

const library = await bundleProgram("src/library/main.ts", {
  format: "iife",
  platform: "browser",
  globalName: "library",
  // The package has no side effects, but its library does.
  ignoreAnnotations: true,
  plugins: [{ name: "ports", setup: (bundler) => bundler.onResolve({ filter }, resolvePort) }],
  // The script's value is the library, and it leaves no global of its own.
  banner: { js: "(natives) => {" },
  footer: { js: "return library; }" },
});
embed(await bundleProgram("src/engine/worker.ts", { define: { librarySource: JSON.stringify(library) } }));
for (const bundled of ["library", "engine"]) rmSync(`dist/${bundled}`, { recursive: true });
