import { MemoryFileSystem, MountedFileSystem, OverlayFileSystem } from "@x/fs";
import { DiskFileSystem } from "@x/host-node";
import { describe, expect, test } from "vitest";
import { createToolbox } from "../src/index.ts";
import { directoryWith, driving, inMemory, standIns } from "./project.ts";

test.each([
  ["GitStatus", {}, false, [], true],
  ["GitBranch", { name: "x" }, true, [], true],
  ["NpmCi", {}, true, ["network"], false],
  ["GhPrList", {}, false, ["network", "credentials"], false],
  ["DockerPs", {}, false, ["docker"], false],
])("%s %j is given only what it declares", async (name, input, writable, needs, stageable) => {
  const { programs, started } = standIns();
  const call = await inMemory({}, { programs }).toolbox.prepare(name, input);
  await call.run();
  expect(started).toMatchObject([{ writable, needs }]);
  expect(call.stageable).toBe(stageable);
});

test("at level readonly a program gets no right to write, and what could change anything else is refused", async () => {
  const { programs, started } = standIns();
  const { call } = inMemory({}, { programs, level: "readonly" });
  await expect(call("Rm", { paths: ["x"] })).rejects.toThrow("the sandbox level is readonly");
  await expect(call("GitPush")).rejects.toThrow("the sandbox level is readonly");
  await call("Pytest");
  expect(started).toMatchObject([{ writable: false }]);
});

test("the proxy goes before what it shortens, if it is installed and no step reads the output", async () => {
  const { commandOf } = inMemory({}, { ...standIns(), proxy: true });
  expect(await commandOf("GitLog")).toBe("rtk git log --max-count=20");
  expect(await commandOf("GitTag")).toBe("git tag");
  const steps = [{ tool: "GitLog" }, { tool: "Sort" }];
  expect(await commandOf("RunChain", { join: "pipe", steps })).toBe("git log --max-count=20 | sort");
  expect(await inMemory({}, { ...standIns(["git"]), proxy: true }).commandOf("GitLog")).toBe("git log --max-count=20");
});

describe("a permit", () => {
  test("judges the tool's own command, behind the proxy too", async () => {
    const { programs, started } = standIns();
    const permit = { default: "allow", rules: [{ action: "deny", match: { kind: "argv-vec", vec: ["git", "push"] } }] };
    const result = await inMemory({}, { programs, proxy: true }).call("GitPush", {}, { permit });
    expect(result).toMatchObject({ exitCode: 126, denials: [{ command: "git" }] });
    expect(started).toEqual([]);
  });

  test("shows the exact command, and learns no more than the tool", async () => {
    const { call } = inMemory({ "sub/a": "" }, standIns());
    const asked = [];
    const prompter = ({ summary }) => {
      asked.push(summary);
      return "allow-always";
    };
    const { learnt } = await call("GhPrList", { cwd: "sub" }, { permit: { default: "ask", prompter } });
    const permit = { default: "ask", prompter, learnt };
    await call("GhPrList", { limit: 1 }, { permit });
    await call("GhPrCreate", { title: "t", body: "b" }, { permit });
    expect(asked).toEqual(["(cd /project/sub && gh pr list)", "gh pr create --title=t --body=b"]);
  });

  test("cannot lift the block-list", async () => {
    const permit = {
      default: "allow",
      rules: [{ action: "allow", match: { kind: "path", access: "read", glob: "/project/.env" } }],
    };
    const result = await inMemory({ ".env": "secret" }).call("Grep", { pattern: "s", recursive: true }, { permit });
    expect(result).toMatchObject({ stdout: "", exitCode: 1 });
  });
});

describe("with a stand-in for the engine, level container", () => {
  function contained(installed, behave, options = {}) {
    const root = directoryWith({ ".env": "", "a,b/x.key/y": "", ".git/config": "" });
    const { programs, started } = standIns(installed, behave);
    const fs = new MountedFileSystem({
      "/": new MemoryFileSystem(),
      [root]: new OverlayFileSystem(new DiskFileSystem(root)),
    });
    return { root, started, ...driving(createToolbox({ root, fs, programs, level: "container", ...options })) };
  }

  test("needs an engine", () => {
    expect(() => contained(["git"])).toThrow("needs docker or podman");
  });

  test("mounts the project, covers the block-list and cuts the network", async () => {
    const { root, started, call } = contained(["docker"], undefined, { images: { rust: "my/rust" } });
    await call("CargoTest", { env: { A: "b" } });
    const [{ argv, env, needs }] = started;
    expect(needs).toEqual(["docker"]);
    expect(env.has("A")).toBe(false);
    expect(argv.slice(-4)).toEqual([`--workdir=${root}`, "my/rust", "cargo", "test"]);
    expect(argv).toEqual(
      expect.arrayContaining([
        "--network=none",
        "--env=A=b",
        `--mount=type=bind,source=${root},target=${root}`,
        `--mount=type=bind,source=${root}/.git/config,target=${root}/.git/config,readonly`,
        `--mount=type=bind,source=/dev/null,target=${root}/.env,readonly`,
        `--mount=type=tmpfs,"target=${root}/a,b/x.key",readonly`,
      ]),
    );
  });

  test("follows the declaration, and keeps credentials out", async () => {
    const { root, commandOf } = contained(["podman", "git"]);
    expect(await commandOf("GitStatus")).toContain(`source=${root},target=${root},readonly `);
    expect(await commandOf("CargoFetch")).toMatch(/^podman --remote run (?!.*--network)/);
    expect(await commandOf("GitPush")).toBe("git push");
  });

  test("refuses to run on stale files", async () => {
    const { call, started } = contained(["docker"]);
    await call("Touch", { paths: ["new"] });
    for (const result of [await call("Pytest"), await call("DockerRun", { image: "x", volumes: [".:/app"] })])
      expect(result).toMatchObject({ exitCode: 126, stderr: expect.stringContaining("apply or discard") });
    expect(started).toEqual([]);
  });

  test("removes the container of a call that is cut short", async () => {
    const controller = new AbortController();
    const { call, started } = contained(["docker"], function* (process) {
      if (!process.argv.includes("run")) return;
      yield* process.stdout.write("begun");
      yield* process.sleep(60_000);
    });
    await call("Pytest", {}, { signal: controller.signal, onOutput: () => controller.abort() });
    const name = started[0].argv.find((word) => word.startsWith("--name=")).slice(7);
    expect(started[1].argv).toEqual(["docker", "rm", "--force", name]);
  });

  test("is not needed for DockerRun to cover the block-list in a volume", async () => {
    const { root, commandOf } = contained(["docker"], undefined, { level: "dir" });
    const command = await commandOf("DockerRun", { image: "x", volumes: [".:/app", ".git/config:/config"] });
    expect(command).toContain("--mount=type=bind,source=/dev/null,target=/app/.env,readonly");
    expect(command).toContain(`--volume=${root}/.git/config:/config:ro`);
  });
});
