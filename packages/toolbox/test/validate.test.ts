import { symlinkSync } from "node:fs";
import { MemoryFileSystem, MountedFileSystem } from "@x/fs";
import { DiskFileSystem } from "@x/host-node";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { createToolbox, describeTools, detectEcosystems, ToolError } from "../src/index.ts";
import { directoryWith, driving, inMemory, standIns } from "./project.ts";

const project = (options = {}) => inMemory({ "src/a.py": "", "/other/file": "" }, { ...standIns(), ...options });

test.each([
  ["Cat", { paths: ["../other/file"] }, "is outside the project"],
  ["Cat", { paths: ["/project-next/file"] }, "is outside the project"],
  ["Cat", { paths: ["src/../.env.local"] }, ".env.* is on the block-list"],
  ["Tee", { path: "new/server.pem/inside" }, "*.pem is on the block-list"],
  ["Cat", { paths: ["a\0b"] }, "NUL"],
  ["Cat", { path: "a" }, 'Unrecognized key: "path"'],
  ["Grep", { pattern: "x" }, "there is nothing to read; give paths or recursive"],
  ["Wc", { paths: [] }, "there is nothing to read"],
  ["Head", { lines: -1 }, "lines: "],
  ["Ls", { cwd: "src/a.py" }, "is not a directory"],
  ["Ls", { cwd: ".." }, "is outside the project"],
  ["Rm", { paths: [] }, "paths: "],
  ["GitLog", { ref: "--output=x" }, "starts with a dash"],
  ["GitLog", { ref: "main;ls" }, 'cannot hold ";"'],
  ["GitShow", { ref: "HEAD:.env" }, 'cannot hold ":"'],
  ["GitPush", { remote: "origin", branch: "+main" }, 'cannot hold "+"'],
  ["GitPush", { branch: "main" }, "branch needs remote too"],
  ["GitReset", { soft: true, hard: true }, "soft and hard cannot be given together"],
  ["CargoAdd", { crates: ["$(x)"] }, 'cannot hold "$"'],
  ["Node", { args: ["/other/file"] }, "args needs script or code too"],
  ["Python", { env: { LD_PRELOAD: "x" } }, "LD_PRELOAD can make a program run other code"],
  ["NpmTest", { env: { npm_config_script_shell: "x" } }, "can make a program run other code"],
  ["Python", { env: { "A=B": "x" } }, "is not the name of a variable"],
  ["DockerRun", { image: "x", volumes: ["/other:/data"] }, "is outside the project"],
  ["DockerRun", { image: "x", volumes: ["src"] }, "is not PATH:/TARGET"],
  ["DockerRun", { image: "--privileged" }, "starts with a dash"],
])("%s refuses %j", async (name, input, message) => {
  const error = await project()
    .toolbox.prepare(name, input)
    .catch((error) => error);
  expect(error).toBeInstanceOf(ToolError);
  expect(error.message).toContain(message);
});

test.each([
  ["GitCommit", { message: "-x; $(y)" }, "git commit '--message=-x; $(y)'"],
  ["GitLog", { ref: "HEAD~2..größe", paths: [":x", "-y"] }, "git log --max-count=20 'HEAD~2..größe' -- ./:x ./-y"],
  ["Awk", { program: "1", paths: ["x=y"] }, "awk -- 1 ./x=y"],
  ["Pytest", { tests: ["src/a.py::test_b", "@list"] }, "pytest src/a.py::test_b ./@list"],
  [
    "Python",
    { script: "a.py", args: ["-c"], env: { A: "b c" }, cwd: "src" },
    "(cd /project/src && A='b c' python3 a.py -c)",
  ],
  ["CargoClippy", { deny: ["warnings"], workspace: true }, "cargo clippy --workspace -- --deny=warnings"],
  ["CargoTest", { filter: "x", args: ["--nocapture"] }, "cargo test x -- --nocapture"],
  ["PipInstall", { environment: ".venv", packages: ["a>=1,<2"] }, "pip3 --python=.venv install 'a>=1,<2'"],
  ["DockerComposeUp", { files: ["a.yml"], wait: true }, "docker compose --file=a.yml up --detach --wait"],
])("%s writes %j", async (name, input, command) => {
  expect(await project().commandOf(name, input)).toBe(command);
});

test("a link is judged by where it leads, unless the tool acts on the link", async () => {
  const root = directoryWith({ ".env": "" });
  symlinkSync(".env", `${root}/harmless`);
  symlinkSync("../missing", `${root}/dangling`);
  const fs = new MountedFileSystem({ "/": new MemoryFileSystem(), [root]: new DiskFileSystem(root) });
  const { commandOf } = driving(createToolbox({ root, fs }));
  await expect(commandOf("Cat", { paths: ["harmless"] })).rejects.toThrow("block-list");
  await expect(commandOf("Tee", { path: "dangling" })).rejects.toThrow("outside the project");
  expect(await commandOf("Rm", { paths: ["harmless", "dangling"] })).toBe("rm harmless dangling");
});

test("a block-list replaces the default, and a slash anchors a pattern", async () => {
  const { commandOf } = project({ blocklist: ["src/private/"] });
  await expect(commandOf("Cat", { paths: ["src/private/a"] })).rejects.toThrow("block-list");
  expect(await commandOf("Cat", { paths: [".env", "lib/src/private/a"] })).toBe("cat .env lib/src/private/a");
});

test("a name is unblocked at any depth, but not within a blocked directory", async () => {
  const { commandOf } = project({ unblocked: [".env.example"] });
  expect(await commandOf("Cat", { paths: [".env.example", "src/.env.example", ".env.example/a"] })).toMatch(/^cat /);
  for (const path of [".env.local", ".env/.env.example"])
    await expect(commandOf("Grep", { pattern: "secret", paths: [path] })).rejects.toThrow("block-list");
});

test.each(["!.env.example", "", "/", "../secrets"])("a block-list with %j is an error", (pattern) => {
  expect(() => project({ blocklist: [pattern] })).toThrow("the block-list cannot hold");
});

describe("the list", () => {
  const namesIn = (root, options) =>
    createToolbox({ root, fs: new MemoryFileSystem(), ...options }).tools.map(({ name }) => name);

  test("has a JSON Schema for each tool, and declarations that name only their own parameters", () => {
    const manifest = { devDependencies: { jest: "", vitest: "", prettier: "", eslint: "", typescript: "" } };
    const root = directoryWith({ "package.json": JSON.stringify(manifest) });
    const { tools } = createToolbox({ root, fs: new MemoryFileSystem(), ecosystems: [], ...standIns() });
    expect(new Set(tools.map(({ name }) => name)).size).toBe(describeTools().length + 1);
    for (const { schema } of tools) expect(z.toJSONSchema(schema, { io: "input" }).additionalProperties).toBe(false);
    for (const { name, parameters, declaration } of tools.filter((tool) => tool.declaration)) {
      const related = [...parameters.values()].flatMap(({ traits }) => [traits.excludes, traits.implies]);
      const named = [...related, declaration.dashesBefore, declaration.mutates]
        .flat()
        .filter((key) => typeof key === "string");
      expect(
        named.filter((key) => !parameters.has(key)),
        name,
      ).toEqual([]);
    }
  });

  test("hides a tool whose program is missing, and says why it cannot be called", async () => {
    const { toolbox } = inMemory({}, standIns(["git"]));
    expect(new Set(toolbox.tools.map(({ domain }) => domain))).toEqual(new Set(["system", "git", "chain"]));
    await expect(toolbox.prepare("CargoTest", {})).rejects.toThrow("cargo is not installed");
  });

  test("is narrowed to the ecosystems that are detected or chosen", () => {
    const root = directoryWith({ "Cargo.toml": "", "package.json": '{"devDependencies":{"vitest":"1"}}' });
    expect(detectEcosystems(root)).toEqual(["rust", "js"]);
    const among = (names) =>
      ["CargoTest", "Vitest", "Jest", "GoTest", "Pytest", "GitLog"].filter((name) => names.includes(name));
    expect(among(namesIn(root, standIns()))).toEqual(["CargoTest", "Vitest", "GitLog"]);
    expect(among(namesIn(root, { ...standIns(), ecosystems: ["go"] }))).toEqual(["GoTest", "GitLog"]);
    expect(among(namesIn(directoryWith(), standIns()))).toEqual(["CargoTest", "GoTest", "Pytest", "GitLog"]);
  });
});
