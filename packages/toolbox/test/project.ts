import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { MemoryFileSystem } from "@x/fs";
import { onTestFinished } from "vitest";
import { createToolbox } from "../src/index.ts";

/** A directory of the disk that lasts for one test. */
export function directoryWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "nacre-toolbox-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

export function driving(toolbox) {
  return {
    toolbox,
    call: async (name, input, options) => (await toolbox.prepare(name, input)).run(options),
    commandOf: async (name, input) => (await toolbox.prepare(name, input)).command,
  };
}

/** A project in memory at /project. A name that starts with a slash is outside it. */
export function inMemory(files = {}, options = {}) {
  const seeds = Object.entries({ ".keep": "", ...files }).map(([name, content]) => [
    name.startsWith("/") ? name : `/project/${name}`,
    content,
  ]);
  const fs = new MemoryFileSystem(Object.fromEntries(seeds));
  const ecosystems = ["rust", "go", "python", "js"];
  return { fs, ...driving(createToolbox({ root: "/project", fs, ecosystems, ...options })) };
}

/** Programs that only note how they were started, and then do as `behave` says. */
export function standIns(installed = undefined, behave = function* () {}) {
  const started = [];
  const programs = {
    has: (name) => installed?.includes(name) ?? true,
    confine: (name, confinement) => ({
      name,
      external: true,
      *run(process) {
        started.push({ argv: process.argv, env: process.env, ...confinement });
        yield* behave(process);
        return 0;
      },
    }),
  };
  return { programs, started };
}
