import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // An alias, because a dependency on the test kit would make every package depend on the whole shell.
  resolve: { alias: { "@x/testing": fileURLToPath(new URL("tooling/testing/dist/index.js", import.meta.url)) } },
  test: {
    include: ["{apps,packages,tooling}/*/{src,test}/**/*.test.ts"],
    server: { deps: { external: [/\/dist\//] } },
    // What tests write straight to the disk is recorded, and must not pile up in the home directory.
    env: { XDG_STATE_HOME: fileURLToPath(new URL("node_modules/.cache/state", import.meta.url)) },
    isolate: false,
    // By default a core is left free, which on two cores is half the machine.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
