import { existsSync } from "node:fs";
import { createProgramHost } from "@x/host-node";
import { openWorkspace } from "@x/workspace";
import { expect, onTestFinished, vi } from "vitest";
import { createToolbox, hostPrograms } from "../src/index.ts";
import { testWith } from "./confined.ts";
import { directoryWith, driving } from "./project.ts";

async function inWorkspace(writes) {
  const formatter = "#!/bin/sh\nmount -o remount,bind,rw . 2>/dev/null; touch /tmp/own made\n";
  const root = `${directoryWith({ "my app/.env": "hush", "my app/package.json": '{"devDependencies":{"prettier":"1"}}' })}/my app`;
  const home = directoryWith();
  for (const name of ["XDG_CACHE_HOME", "XDG_STATE_HOME"]) vi.stubEnv(name, home);
  const host = await createProgramHost({ allow: ["node"] });
  const workspace = await openWorkspace({ root, writes, programs: host });
  onTestFinished(() => workspace.close().finally(vi.unstubAllEnvs));
  await workspace.shell.run("mkdir -p node_modules/.bin; cd $_; cat >prettier; chmod +x prettier; cd -", {
    stdin: formatter,
  });
  const programs = hostPrograms(host, { root, env: { HOME: home, DOCKER_HOST: `unix://${home}/none.sock` } });
  const { call } = driving(createToolbox({ root, fs: workspace.fileSystem, sandbox: workspace.sandbox, programs }));
  const permit = { ...workspace.policy, default: "allow", prompter: () => "allow-once" };
  const tool = async (name, input) =>
    (await workspace.call(() => call(name, input, { permit }), { hasPrograms: true })).value;
  return { root, tool, bash: async (script) => (await workspace.shell.run(script)).stdout };
}

testWith("node", "npx").each(["staged", "direct"])("tools share the sandbox of scripts: %s", async (writes) => {
  const { root, tool, bash } = await inWorkspace(writes);
  const where = "fs.writeFileSync('out', 'x'), fs.readlinkSync('/proc/self/ns/net')";
  const first = await tool("Node", { code: `console.log((${where}))` });
  expect(first).toMatchObject({ stdout: await bash(`node -p "${where}"`), stderr: "", exitCode: 0 });
  expect(existsSync(`${root}/out`)).toBe(writes === "direct");
  expect((await tool("Node", { code: "fs.readFileSync('.env')" })).stderr).toContain("EACCES");

  const serve =
    "http.createServer((_, reply) => reply.end(`${fs.writeFileSync('served', '')}`)).listen(8000, () => fs.writeFileSync('up', ''))";
  await bash(`node -e '${serve.replaceAll("'", '"')}' & until [ -e up ]; do sleep 0.05; done`);
  expect((await tool("Prettier", { check: true })).stderr).toMatch(/made.*Read-only file system/);
  expect(await bash("curl -s localhost:8000 >/dev/null; ls served /tmp/own made")).toBe("/tmp/own\nserved\n");
  expect(await tool("Prettier", { write: true })).toMatchObject({ exitCode: 0 });
  expect(await bash("ls made")).toBe("made\n");
});
