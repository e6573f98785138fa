import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { MemoryFileSystem } from "@x/fs";
import { createProgramHost } from "@x/host-node";
import { expect, onTestFinished } from "vitest";
import { createToolbox, hostPrograms } from "../src/index.ts";
import { confined, testWith } from "./confined.ts";
import { directoryWith, driving } from "./project.ts";

/** Stands in for a program, and says what it was given. */
const probe = `#!${process.execPath}
const fs = require("fs");
const { HOME, GH_TOKEN, DOCKER_HOST, GOPROXY, PIP_INDEX_URL } = process.env;
const works = (action) => { try { action(); return true } catch { return false } };
const { port, socket } = JSON.parse(fs.readFileSync("targets.json", "utf8"));
const reaches = (...to) => new Promise((say) => require("net").connect(...to).on("connect", () => say(true)).on("error", () => say(false)));
Promise.all([reaches(port, "127.0.0.1"), reaches(socket)]).then(([network, engine]) => {
  const found = {
    network,
    engine: engine && DOCKER_HOST === "unix://" + socket,
    mirror: GOPROXY !== "off" && GOPROXY,
    password: PIP_INDEX_URL,
    token: GH_TOKEN,
    ghFile: works(() => fs.readFileSync(HOME + "/.config/gh/hosts.yml")),
    sshKey: works(() => fs.readFileSync(HOME + "/.ssh/id")),
    blocked: works(() => fs.readFileSync(".env")),
    writes: works(() => fs.writeFileSync("written", "")),
    remembers: fs.existsSync(HOME + "/note"),
  };
  fs.writeFileSync(HOME + "/note", "");
  console.log(Object.keys(found).filter((key) => found[key]).join(" "));
  process.exit();
});
`;

async function listening(...address) {
  const server = createServer((connection) => connection.on("error", () => {}).destroy());
  await new Promise((resolve) => server.listen(...address, resolve));
  onTestFinished(() => void server.close());
  return server.address();
}

/** A toolbox waits for the answer, so this is a process of its own. */
async function engine(status) {
  const socket = `${directoryWith()}/engine.sock`;
  const serve = `http.createServer(({ url }, reply) => reply.writeHead(url === "/_ping" ? ${status} : 404).end())`;
  const child = spawn(process.execPath, ["-e", `${serve}.listen(process.argv[1], () => console.log())`, socket]);
  onTestFinished(() => void child.kill());
  await once(child.stdout, "data");
  return socket;
}

async function withProbes() {
  const names = ["cargo", "docker", "gh", "git"];
  const directory = directoryWith(Object.fromEntries(names.map((name) => [name, probe])));
  for (const name of names) chmodSync(`${directory}/${name}`, 0o755);
  return createProgramHost({ path: `${directory}:${process.env.PATH}`, network: true });
}

testWith()("a program gets what its tool declares, and no more", async () => {
  const socket = await engine(200);
  const { port } = await listening(0, "127.0.0.1");
  const { output, home } = confined(
    { ".env": "secret", "targets.json": JSON.stringify({ port, socket }) },
    {
      on: await withProbes(),
      home: { ".config/gh/hosts.yml": "", ".ssh/id": "" },
      env: {
        GH_TOKEN: "made-up",
        GOPROXY: "http://127.0.0.1",
        PIP_INDEX_URL: "http://a:b@127.0.0.1",
        DOCKER_HOST: `unix://${socket}`,
      },
    },
  );
  expect(await output("CargoTree")).toBe("\n");
  expect(await output("CargoFetch")).toBe("network mirror writes remembers\n");
  expect(await output("GhPrList")).toBe("network mirror token ghFile\n");
  expect(await output("GitPush")).toBe("network mirror token ghFile sshKey writes\n");
  expect(await output("DockerPs")).toBe("engine\n");
  const state = `${home}/.cache/nacre/tools`;
  expect(readdirSync(`${state}/${readdirSync(state)[0]}`).sort()).toEqual(["home", "hooks"]);
});

testWith()("Docker's tools are listed only if its engine answers", async () => {
  const on = await withProbes();
  const faults = {
    "no engine listens at": `unix://${directoryWith()}/none.sock`,
    "must name a unix:// socket": "fd://",
    "does not answer": `unix://${await engine(500)}`,
  };
  for (const [fault, DOCKER_HOST] of Object.entries(faults)) {
    const { toolbox, call } = confined({}, { on, env: { DOCKER_HOST } });
    expect(toolbox.tools.filter(({ needs }) => needs.includes("docker"))).toEqual([]);
    await expect(call("DockerPs")).rejects.toThrow(fault);
  }
});

testWith("node")("at level readonly a program runs, and cannot write", async () => {
  const { output, root } = confined({}, { level: "readonly" });
  expect(await output("Node", { code: "fs.writeFileSync('x', '')" }, 1)).toContain("EROFS");
  expect(existsSync(`${root}/x`)).toBe(false);
});

testWith("node")("a program sees what is staged, and the disk does not", async () => {
  const { output, root } = confined({}, { staged: true });
  await output("Tee", { path: "a.js", input: "console.log('staged')" });
  expect(await output("Node", { script: "a.js" })).toBe("staged\n");
  expect(readdirSync(root)).toEqual([]);
});

testWith("node")("a program has a /tmp, though the filesystem had none", async () => {
  const fs = new MemoryFileSystem({ "/project/a": "" });
  const home = directoryWith();
  const programs = hostPrograms(await createProgramHost(), {
    root: "/project",
    env: { HOME: home, DOCKER_HOST: `unix://${home}/none.sock` },
  });
  const { call } = driving(createToolbox({ root: "/project", fs, programs, ecosystems: ["js"] }));
  expect(await call("Node", { code: "fs.writeFileSync('/tmp/x', '')" })).toMatchObject({ stderr: "", exitCode: 0 });
});

testWith("node")("a program ends at the timeout", async () => {
  const { output } = confined({}, { timeoutMs: 300 });
  expect(await output("Node", { code: "setInterval(() => {}, 1000)" }, 124)).toMatch(/^nacre: /);
});
