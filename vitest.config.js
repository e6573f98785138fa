import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const fromRoot = (path) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  // A package's tests run it in a whole shell. As a dependency, that would be a cycle.
  resolve: {
    alias: [
      { find: "@x/testing", replacement: fromRoot("tooling/testing/dist/index.js") },
      { find: /^@x\/(shell|fs|host-node)$/, replacement: fromRoot("packages/$1/dist/index.js") },
    ],
  },
  test: {
    include: ["{apps,packages,tooling}/*/{src,test}/**/*.test.ts"],
    server: { deps: { external: [/\/dist\//] } },
    // What tests write straight to the disk is recorded, and must not pile up in the home directory.
    env: { XDG_STATE_HOME: fromRoot("node_modules/.cache/state") },
    isolate: false,
    setupFiles: [fromRoot("tooling/testing/setup.js")],
    // By default a core is left free, which on two cores is half the machine.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
