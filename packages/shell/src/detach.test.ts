import { expect, test } from "vitest";
import { createShell } from "./index.ts";

/** Detaches the script once it has printed something. */
function detached(shell, script, options = {}) {
  const detach = new AbortController();
  return shell.run(script, { ...options, detach: detach.signal, onStdout: () => setTimeout(() => detach.abort()) });
}

const pause = "until [ -e /tmp/go ]; do sleep 0.001; done";

test("a detached script goes on as a job, and the session from where it stood before", async () => {
  const shell = createShell();
  const { stdout: pid } = await shell.run("x=1; trap 'echo usr1' USR1; sleep 100 & echo $$");
  const script = `f() { local x=2; set -e; cd /tmp; echo early; ${pause}; echo late $x $$; return 3; }; f`;
  expect(await detached(shell, script)).toMatchObject({ stdout: "early\n", exitCode: 0, job: 2 });
  expect(shell.countJobs()).toBe(2);
  expect((await shell.run("false; echo $x $PWD $$; kill -USR1 $$; jobs")).stdout).toBe(
    `1 /home/user ${pid}usr1\n[1]-  Running                 sleep 100 &\n[2]+  Running                 ${script} &\n`,
  );
  expect(await shell.run(": >/tmp/go; wait %2")).toMatchObject({ stdout: `late 2 ${pid}`, exitCode: 3 });
  expect((await shell.run("kill %1; wait %1; echo $? $x $PWD")).stdout).toBe("143 1 /home/user\n");
});

test("a job that has ended keeps its output and status, and one that has not can be killed by its id", async () => {
  const shell = createShell();
  await detached(shell, `echo early; ${pause}; echo late; exit 4`);
  await shell.writeFile("/tmp/go", "");
  await expect.poll(() => shell.countJobs()).toBe(0);
  expect(await shell.run("wait %1")).toMatchObject({ stdout: "late\n", exitCode: 4 });
  await detached(shell, "echo early; while :; do :; done");
  expect((await shell.run("kill $!; wait $!; echo $?")).stdout).toBe("143\n");
});

test("a detached script keeps its own deadline, and one that ends in time is no job", async () => {
  const shell = createShell({ limits: { timeoutMs: 60_000 } });
  await shell.run("sleep 100", { detach: AbortSignal.abort(), timeoutMs: 30 });
  expect(await shell.run("wait %1")).toMatchObject({
    exitCode: 124,
    stderr: expect.stringContaining("timeoutMs (30)"),
  });
  const late = new AbortController();
  expect((await shell.run("x=5; cd /tmp", { detach: late.signal })).job).toBeUndefined();
  late.abort();
  expect((await shell.run("echo $x $PWD; jobs")).stdout).toBe("5 /tmp\n");
});

test("restart ends the jobs and forgets the session, but not the files", async () => {
  const shell = createShell({ env: { GIVEN: "yes" } });
  await shell.run("x=1; unset GIVEN; echo kept >f; cd /tmp; sleep 100 &");
  await shell.restart();
  expect((await shell.run('echo "[$x]" $GIVEN; cat f; jobs')).stdout).toBe("[] yes\nkept\n");
  expect(shell.countJobs()).toBe(0);
});

test("withFiles can work beside a run, and runs commands apart from the session", async () => {
  const shell = createShell({ files: { f: "text\n" } });
  const running = shell.run(`cat() { :; }; cd /tmp; ${pause}`);
  const read = await shell.withFiles((_, exec) => exec(["cat", "f"]), { atOnce: true });
  expect(read.stdout).toBe("text\n");
  await shell.writeFile("/tmp/go", "");
  expect((await running).exitCode).toBe(0);
});
