// Bundles what runs in the thread into one script.
import { rmSync } from "node:fs";
import { bundleProgram, embed } from "@x/build/embed";

// SQLite's loader asks where it lies, though it is handed all that it would look for there.
embed(await bundleProgram("src/worker.ts", { define: { "import.meta.url": '"file:///sqlite3.mjs"' } }));
for (const bundled of ["worker.js", "console", "engine", "storage"]) rmSync(`dist/${bundled}`, { recursive: true });
