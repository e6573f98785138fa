import assert from "node:assert/strict";
import { basename, resolve } from "node:path";
import { entriesOf, publishedPackages } from "../packages/published.ts";
import { programs } from "../runtimes/programs.ts";
import type { Project } from "./project.ts";

const largestShellMegabytes = 25;

export async function checkParser(project: Project): Promise<string> {
  await project.install("@x/parser");
  assert.deepEqual([...project.installed().keys()], ["@x/parser"]);
  await project.runExample("analyse");
  return "analyses a script, with no other package";
}

export async function checkCustomRuntime(project: Project): Promise<string> {
  await project.install("@x/builtins", "@x/fs", "@x/interpreter", "@x/kernel", "@x/permit");
  assert(!project.installed().has("@x/shell"), "@x/shell was installed");
  await project.runExample("from-parts");
  await project.install("@x/builtins", "@x/shell");
  await project.runExample("custom-runtime");
  return "runs under its policy, from its parts and from createRuntime";
}

export async function checkShell(project: Project): Promise<string> {
  await project.install("@x/shell");
  assert.match(project.read("node_modules/@x/utility/dist/THIRD-PARTY-NOTICES.txt"), /^chevrotain \d/m);
  const scripted = [...project.installed()].filter(([, { hasInstallScript }]) => hasInstallScript);
  assert.deepEqual(scripted, [], "a package has an install script");
  const files = project.installedFiles();
  const native = files.filter(({ path }) => /\.(node|gyp)$/.test(path));
  assert.deepEqual(native, [], "a package has native code");
  const megabytes = files.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6;
  const size = `${megabytes.toFixed(1)} MB in ${project.installed().size} packages`;
  assert(megabytes < largestShellMegabytes, `it takes ${size}`);
  await project.runExample("shell");
  return `${size}, with no install script or native code`;
}

export async function checkEveryEntry(project: Project): Promise<string> {
  await project.install();
  // An entry that is named after an optional peer, such as a framework, is for those who have that.
  const entries = publishedPackages().flatMap((found) =>
    entriesOf(found).filter((entry) => !found.manifest.peerDependencies?.[basename(entry)]),
  );
  project.write("all.cjs", entries.map((entry) => `require("${entry}");`).join("\n"));
  await project.run([await programs.oldestNode(), "all.cjs"]);

  const typed = entries.filter((entry) => !entry.endsWith(".json"));
  project.write("all.ts", typed.map((entry, index) => `export * as entry${index} from "${entry}";`).join("\n"));
  await project.compile("all.ts", "--noEmit", "--types", "node", "--typeRoots", resolve("node_modules/@types"));
  return `${entries.length} entries load with require() on the oldest Node, and their types compile`;
}
