import { spawnSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { createShell, defineCommand } from "./index.ts";

/** A shell with the command `hold`, which ends when the test calls `release`. */
function heldShell(options) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  return { shell: createShell({ ...options, commands: [defineCommand("hold", () => released)] }), release };
}

describe("between runs", () => {
  test("the directory, variables, functions and options last", async () => {
    const shell = createShell();
    await shell.run("mkdir a; cd a; x=1; f() { echo f; }; shopt -s nullglob; umask 077");
    expect((await shell.run("pwd; echo $x none*; f; umask")).stdout).toBe("/home/user/a\n1\nf\n0077\n");
  });

  test.each([
    "set -euxo pipefail",
    "set -n",
    "exec >/dev/null 2>&1 <&-",
    "exit 3",
    "exec true",
    "kill $$",
    ": ${missing?}",
    "if",
    "trap 'echo bye' EXIT",
  ])("%s does not poison the next run", async (script) => {
    const shell = createShell();
    await shell.run("kept=yes");
    await shell.run(script);
    const result = await shell.run("false; false | true; echo $? $unset $kept; cat", { stdin: "in" });
    expect(result).toEqual({ stdout: "0 yes\nin", stderr: "", exitCode: 0, denials: [] });
  });

  test("keepOptions keeps errexit", async () => {
    const shell = createShell({ keepOptions: true });
    await shell.run("set -e");
    expect(await shell.run("false; echo on")).toMatchObject({ stdout: "", exitCode: 1 });
  });

  test("a run's own env, cwd, args and name do not last", async () => {
    const shell = createShell({ env: { A: "session" } });
    const script = 'echo "$0 $# $A $B $PWD"';
    const options = { env: { A: "a", B: "b" }, cwd: "/tmp", args: ["x", "y"], name: "job" };
    expect((await shell.run(script, options)).stdout).toBe("job 2 a b /tmp\n");
    expect((await shell.run(script)).stdout).toBe("bash 0 session  /home/user\n");
  });

  test("a script that came from a file knows it, for that run", async () => {
    const shell = createShell();
    const script = 'echo "$0 ${BASH_SOURCE[0]}"';
    expect((await shell.run(script, { file: "bin/a.sh" })).stdout).toBe("bin/a.sh bin/a.sh\n");
    expect((await shell.run(script)).stdout).toBe("bash \n");
  });

  test("a run in a missing directory does not start", async () => {
    const { stdout, stderr, exitCode } = await createShell().run("echo ran", { cwd: "/missing" });
    expect([stdout, exitCode === 0]).toEqual(["", false]);
    expect(stderr).toContain("/missing");
  });

  test("concurrent calls queue, and one can be aborted while it waits", async () => {
    const { shell, release } = heldShell();
    const controller = new AbortController();
    const first = shell.run("hold; x=1");
    const second = shell.run("x=2", { signal: controller.signal });
    const third = shell.run("echo $x");
    expect(() => shell.runSync(":")).toThrow("during another run");
    controller.abort();
    expect((await second).exitCode).toBe(130);
    release();
    expect([(await first).exitCode, (await third).stdout]).toEqual([0, "1\n"]);
  });
});

describe("jobs", () => {
  test("a run waits for its process substitutions, and a moment for jobs", async () => {
    expect((await createShell().run("echo a > >(sleep 0.15; cat)")).stdout).toBe("a\n");
    expect((await createShell().run("echo b &")).stdout).toBe("b\n");
  });

  test("what a job writes after its run comes with the next result", async () => {
    const { shell, release } = heldShell();
    expect((await shell.run("{ hold; echo late; echo error >&2; } &")).stdout).toBe("");
    release();
    await delay(20);
    expect(await shell.run("wait; echo next")).toMatchObject({ stdout: "late\nnext\n", stderr: "error\n" });
  });

  test("a job that floods its output is stopped, and the next run is not", async () => {
    const { shell, release } = heldShell({ limits: { maxOutputBytes: 1000 } });
    await shell.run("{ hold; while :; do echo flood; done; } &");
    release();
    const { stdout, stderr, exitCode } = await shell.run("wait; echo next");
    expect([stdout, exitCode]).toEqual([`${"flood\n".repeat(166)}next\n`, 0]);
    expect(stderr).toMatch(/background job.*maxOutputBytes/);
  });

  test("a stopped run leaves no job", async () => {
    const shell = createShell();
    const controller = new AbortController();
    const options = { signal: controller.signal, onStdout: () => controller.abort() };
    const stopped = await shell.run("sleep 100 & job=$!; echo started; sleep 100", options);
    expect(stopped).toEqual({
      stdout: "started\n",
      stderr: "nacre: the run was aborted\n",
      exitCode: 130,
      denials: [],
    });
    expect((await shell.run("kill -0 $job")).exitCode).toBe(1);
  });

  test("a job does not keep Node alive, and nacre leaves the globals alone", () => {
    const program = `
      const before = Reflect.ownKeys(globalThis).length;
      const { createShell } = await import(${JSON.stringify(new URL("../dist/index.js", import.meta.url))});
      await createShell().run("sleep 100 & while :; do :; done &");
      console.log(Reflect.ownKeys(globalThis).length - before);`;
    const { status, stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", program], { timeout: 30_000 });
    expect([status, String(stdout)]).toEqual([0, "0\n"]);
  });

  test("dispose ends the current run and those that wait", async () => {
    const shell = createShell({ files: { a: "a" } });
    const runs = [shell.run("sleep 100"), shell.run("echo never")];
    shell.dispose();
    for (const result of await Promise.all(runs)) expect(result).toMatchObject({ stdout: "", exitCode: 130 });
    await expect(shell.run(":")).rejects.toThrow("disposed");
    expect(await shell.readFile("a")).toBe("a");
  });
});

describe("runSync", () => {
  test("runs pipes, jobs and timers", () => {
    expect(createShell().runSync("sleep 0.01 & yes | head -2; wait").stdout).toBe("y\ny\n");
  });

  test("stops with 125 at something asynchronous", async () => {
    const shell = createShell({ files: { lazy: async () => "text" } });
    expect(shell.runSync("cat lazy")).toMatchObject({ exitCode: 125, stderr: expect.stringContaining("runSync") });
    expect((await shell.run("cat lazy")).stdout).toBe("text");
  });

  test("runs a lazy command once it is preloaded", async () => {
    const shell = createShell({ commands: [{ name: "lazy", load: async () => defineCommand("lazy", () => 7) }] });
    expect(shell.runSync("lazy")).toMatchObject({ exitCode: 125, stderr: expect.stringContaining("preload") });
    await shell.preload(["lazy"]);
    expect(shell.runSync("lazy").exitCode).toBe(7);
    await expect(shell.preload(["missing"])).rejects.toThrow("missing");
  });
});
