import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { lacks } from "../machine.ts";
import { accept, project } from "./client.ts";

const needsOverlay = test.skipIf(lacks("overlay"));

function repository(files) {
  const place = project({ ".gitignore": ".env\n", ...files });
  const git = (...args) => execFileSync("git", args, { cwd: place.root, encoding: "utf8" });
  git("init", "--quiet", "--initial-branch=main");
  git("config", "user.name", "A User");
  git("config", "user.email", "user@example.com");
  git("add", ".");
  git("commit", "--quiet", "--message=first");
  return { ...place, git };
}

needsOverlay(
  "allowed programs and typed tools work on the staged files, bound by the block-list (needs an overlay)",
  async () => {
    const { stdio, read, git } = repository({ "app/.env": "hush", "package.json": '{"scripts":{"test":"node t.js"}}' });
    const { client, bash, call, replies, questions } = await stdio([
      "--allow",
      "git,npm",
      "--tools",
      "both",
      "--ecosystem",
      "js",
    ]);
    const { tools } = await client.listTools();
    expect(tools[0].description).toContain("Real programs: git, npm.");
    expect(tools.map(({ name }) => name).filter((name) => /^(Node|Python|GitLog)$/.test(name))).toEqual([
      "GitLog",
      "Node",
    ]);

    const script = `fs.writeFileSync("made", fs.readFileSync("a.txt")); console.log(fs.readFileSync("app/.env", "utf8"))`;
    await call("write_file", { path: "t.js", content: `const fs = require("fs"); ${script}` });
    expect(await bash("echo two >>a.txt; git status --short")).toBe(" M a.txt\n?? t.js\n");
    expect(await call("changes", { patch: false })).toBe("modified a.txt\ncreated  t.js\n");
    expect(await bash("npm test --silent")).toMatch(/^FAILED .*EACCES: permission denied, open 'app\/\.env'/s);
    expect(await call("GitDiff")).toContain("+two");
    await call("GitAdd", { paths: ["made"] });
    expect(await call("GitCommit", { message: "second" })).toContain("1 file changed, 2 insertions");
    expect(questions).toEqual([]);

    replies.push(accept("allow_session", "node --eval *"));
    expect(await call("Node", { code: 'fs.writeFileSync(".mcp.json", "{}")' })).toMatch(/^FAILED .*only a person/s);
    expect(await call("Node", { code: 'fs.readFileSync("app/.env")' })).toContain("EACCES");
    expect(await call("Node", { script: "t.js" })).toContain("did not answer");
    expect(await call("GitPush", { remote: "origin" })).toMatch(/^FAILED Nothing was run/);
    expect(questions.at(-1)).toMatch(/git push origin\n\nYou are asked because it cannot be staged/);
    expect(questions).toHaveLength(3);

    expect(read("made")).toBeUndefined();
    replies.push(accept("apply"));
    expect(await call("apply")).toMatch(/^Applied/);
    expect(git("show", "--format=%s", "HEAD:made")).toBe("one\ntwo\n");
    expect(read(".mcp.json")).toBeUndefined();
  },
);

needsOverlay(
  "with --net on a program is asked about, and a person can apply what it wrote (needs an overlay)",
  async () => {
    const server = createServer((_, response) => response.end("fetched"));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const { stdio, nacre, read } = project();
    const { bash, call, replies } = await stdio(["--allow", "node", "--net", "on"]);
    const script = `node -e 'fetch("http://127.0.0.1:${server.address().port}").then(async (r) => fs.writeFileSync("b", await r.text()))'`;
    replies.push(accept("deny"), accept("allow_once"));
    expect(await bash(script)).toContain("[exit status 126]");
    expect(await bash(script)).toBe("[no output]");
    expect(nacre("apply").status).toBe(0);
    expect(read("b")).toBe("fetched");
    expect(await call("changes")).toBe("No changes are staged.");
  },
);

needsOverlay("a program reaches a host that is listed or approved, and no other (needs the sandbox)", async () => {
  const hosts = [];
  for (const text of ["listed", "other"]) {
    const server = createServer((_, response) => response.end(text));
    await once(server.listen(0, "127.0.0.2"), "listening");
    onTestFinished(() => void server.close());
    hosts.push(`127.0.0.2:${server.address().port}`);
  }
  const { bash, replies } = await project().stdio(["--allow", "python3", "--allow-host", hosts[0]]);
  const get = (host) => bash(`python3 -c 'import urllib.request as u; print(u.urlopen("http://${host}").read())'`);
  replies.push(accept("deny"), accept("allow_once"));
  expect(await get(hosts[0])).toContain("b'listed'");
  expect(await get(hosts[1])).toMatch(new RegExp(`HTTP Error 403.*--allow-host ${hosts[1]}`, "s"));
  expect(await get(hosts[1])).toContain("b'other'");
});

needsOverlay("with --write a real program still cannot leave a configuration behind (needs the sandbox)", async () => {
  const { stdio, read } = project({ ".nacre.toml": "" });
  const { bash } = await stdio(["--allow", "sh", "--write"]);
  await bash("sh -c 'echo x >.nacre.toml; echo x >.mcp.json; echo x >b'");
  expect([".nacre.toml", ".mcp.json", "b"].map(read)).toEqual(["", undefined, "x\n"]);
});

needsOverlay("--unblock frees a tracked .env.ci, and no other (needs an overlay)", async () => {
  const { stdio, nacre } = repository({ ".env.ci": "KEY=\n", ".gitignore": ".env.local\n", ".env.local": "hush" });
  const { client, bash, call } = await stdio(["--allow", "git", "--tools", "both", "--unblock", ".env.ci"]);
  expect((await client.listTools()).tools[0].description).toMatch(/\(except \.env\.ci\).*--unblock/s);
  expect(await bash("echo two >>a.txt; git stash -q && git stash pop -q && git add -A && git status -s")).toBe(
    "M  a.txt\n",
  );
  expect(await call("Cat", { paths: [".env.ci"] })).toBe("KEY=\n");
  expect(await bash("git hash-object .env.local")).toContain("Permission denied");
  expect(await call("read_file", { path: ".env.local" })).toContain("block-list");
  expect(nacre("mcp", "--unblock", "../x")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("within the project"),
  });
});
