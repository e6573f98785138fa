import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { execute, npmInstall } from "../execute.ts";
import type { Project } from "./project.ts";

const bundlers = ["esbuild@0.28", "vite@8", "next@16", "react@19", "react-dom@19"];
const expected = "1\n2\n3\n";
const app = `
import { jsCommands } from "@x/js";
import { pythonCommands } from "@x/python";
import { createShell } from "@x/shell";
import { sqliteCommands } from "@x/sqlite";

export async function answer() {
  const shell = createShell({ commands: [...sqliteCommands(), ...jsCommands(), ...pythonCommands()] });
  const { stdout, stderr } = await shell.run("sqlite3 :memory: 'select 1'; node -p 2; python3 -c 'print(3)'");
  return stdout + stderr;
}`;

/** Each output is run with the project's own `node_modules` gone, as it would be once deployed. */
export async function checkBundlers(project: Project): Promise<string> {
  await project.install("@x/shell", "@x/js", "@x/python", "@x/sqlite");
  await npmInstall(project.directory, bundlers);
  const bin = (name: string): string => join(project.directory, "node_modules/.bin", name);
  project.write("answer.js", app);
  project.write("main.js", 'import { answer } from "./answer.js"; process.stdout.write(await answer());');
  await project.run([bin("esbuild"), "main.js", "--bundle", "--platform=node", "--format=esm", "--outdir=esbuild"]);
  project.write(
    "vite.config.js",
    'export default { ssr: { noExternal: true }, build: { ssr: "main.js", outDir: "vite" } };',
  );
  await project.run([bin("vite"), "build"]);
  await buildWithNext(project, bin("next"));

  rmSync(join(project.directory, "node_modules"), { recursive: true });
  for (const name of ["esbuild", "vite"]) {
    const printed = await execute([process.execPath, `${name}/main.js`], { cwd: project.directory });
    assert.equal(printed, expected, `${name}'s bundle printed:\n${printed}`);
  }
  assert.equal(await askNext(join(project.directory, "next")), expected);
  return "the three runtimes run from the outputs of esbuild, Vite and Next.js, with no setting";
}

async function buildWithNext(project: Project, next: string): Promise<void> {
  mkdirSync(join(project.directory, "app"));
  project.write("next.config.js", 'export default { output: "standalone" };');
  project.write(
    "app/route.js",
    'import { answer } from "../answer.js"; export const GET = async () => new Response(await answer());',
  );
  await project.run([next, "build"], { NEXT_TELEMETRY_DISABLED: "1" });
  cpSync(join(project.directory, ".next/standalone"), join(project.directory, "next"), { recursive: true });
}

async function askNext(directory: string): Promise<string> {
  const port = await freePort();
  const env = { ...process.env, HOSTNAME: "127.0.0.1", PORT: `${port}`, NEXT_TELEMETRY_DISABLED: "1" };
  const server = spawn(process.execPath, ["server.js"], { cwd: directory, env, stdio: ["ignore", "pipe", "inherit"] });
  try {
    for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) if (/Ready/.test(chunk)) break;
    return await (await fetch(`http://127.0.0.1:${port}/`)).text();
  } finally {
    server.kill();
  }
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
