import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { execute, npmInstall } from "../execute.ts";
import { programs } from "../runtimes/programs.ts";
import type { Project } from "./project.ts";
import { snapshotCheckout } from "./snapshot.ts";

const optionalRuntimes = [
  { flag: "--javascript", name: "@x/js", script: "node -p '6 * 7'" },
  { flag: "--python", name: "@x/python", script: "python3 -c 'print(6 * 7)'" },
  { flag: "--sqlite", name: "@x/sqlite", script: "sqlite3 :memory: 'select 6 * 7'" },
];

const nacreIn = (project: Project): string => join(project.directory, "node_modules/.bin/nacre");

export async function checkProgramFromTarball(project: Project): Promise<string> {
  await project.install("@x/nacre");
  assert.deepEqual([...project.installed().keys()], ["@x/nacre"]);
  await exercise(project, "node_modules/@x/nacre/dist");
  for (const { flag, name } of optionalRuntimes) {
    await assert.rejects(project.run([nacreIn(project), flag, "-c", ":"]), new RegExp(`pack:all ${name}`));
  }
  await project.install(...optionalRuntimes.map(({ name }) => name));
  for (const { flag, script } of optionalRuntimes) {
    assert.equal(await project.run([nacreIn(project), flag, "--os-sandbox", "none", "-c", script]), "42\n");
  }
  return "runs the README's first command; each optional runtime says how to install it, and then runs";
}

export async function checkProgramFromGit(project: Project): Promise<string> {
  const repository = await snapshotCheckout(`${project.directory}-repository`);
  // The clone takes from the checkout's build cache whatever has the same inputs.
  const gitDirectory = (await execute(["git", "rev-parse", "--git-common-dir"])).trim();
  const env = { TURBO_CACHE_DIR: resolve(gitDirectory, "../.turbo/cache") };
  await npmInstall(project.directory, [`git+${pathToFileURL(repository)}`], env);
  assert.deepEqual([...project.installed().keys()], ["nacre"]);
  await exercise(project, "node_modules/nacre/apps/cli/dist");
  return "runs the README's first command";
}

/** The saved bytecode suits one build of Node, so at least one of the two here has to make its own. */
async function exercise(project: Project, bundle: string): Promise<void> {
  const notices = project.read(`${bundle}/THIRD-PARTY-NOTICES.txt`);
  for (const name of ["chevrotain", "zod", "turndown", "@mixmark-io/domino", "fflate"]) {
    assert(notices.includes(`\n${name} `), `there is no notice for ${name}`);
  }
  const shipped = readdirSync(join(project.directory, bundle), { recursive: true, encoding: "utf8" });
  assert(
    shipped.some((name) => name.endsWith(".cache")),
    "the saved bytecode is missing",
  );

  const [, args] = /^npm start (?:-s )?-- (.+)$/m.exec(readFileSync("README.md", "utf8")) ?? [];
  assert(args, "README.md has no line that starts with `npm start --`");
  const fromCheckout = await execute(["bash", "-c", `node apps/cli/dist/nacre.js ${args}`]);
  assert.notEqual(fromCheckout, "");
  const empty = join(project.directory, "empty");
  mkdirSync(empty);
  const lazy = `echo '{"a":[6,7]}' | zstd | zstd -d | jq -r '.a | join(" ")' | awk '{ print $1 * $2 }'`;
  for (const node of [await programs.oldestNode(), await programs.currentNode()]) {
    const env = { PATH: dirname(node) + delimiter + process.env.PATH };
    assert.equal(await execute(["bash", "-c", `"$0" ${args}`, nacreIn(project)], { env }), fromCheckout);
    assert.equal(await execute([nacreIn(project), "-c", lazy], { env, cwd: empty }), "42\n");
  }
}
