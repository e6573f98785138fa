import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { lacks, program } from "./machine.ts";

const base = realpathSync(mkdtempSync(join(tmpdir(), "nacre-programs-")));
afterAll(() => rmSync(base, { recursive: true }));
const fresh = () => mkdtempSync(join(base, "project-"));
const nacre = (cwd, ...args) => spawnSync(process.execPath, [program, ...args], { cwd, input: "", encoding: "utf8" });

test("a name that is not found says how to allow it", () => {
  expect(nacre(base, "-c", "npm test")).toMatchObject({ status: 127, stderr: expect.stringContaining("--allow npm") });
});

test.each([
  ["--allow sh --bubblewrap /no/bwrap", /need a sandbox.*--os-sandbox none/],
  ["--allow ./sh", /expected names or absolute paths/],
  ["--allow sh --mem-max lots", /expected a size/],
  ["--allow sh --os-sandbox none --net off", /cannot be held/],
  ["--unsafe-host --read-only", /only --root/],
])("%s is refused", (flags, message) => {
  expect(nacre(base, ...flags.split(" "), "-c", "echo ran")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("doctor says what is missing", () => {
  expect(nacre(base, "doctor", "--bubblewrap", "/no/bwrap").stdout).toMatch(
    /^sandbox +no +\/no\/bwrap is not a program/m,
  );
});

test("--os-sandbox none runs an allowed program bare, and the project has its real path", () => {
  const cwd = fresh();
  const script = `pwd; dash -c 'pwd; test -d ${base} && echo bare'; test -e ${program} || echo confined`;
  expect(nacre(cwd, "--allow", "dash", "--os-sandbox", "none", "--write", "-c", script).stdout).toBe(
    `${cwd}\n${cwd}\nbare\nconfined\n`,
  );
});

test("--unsafe-host gives the whole disk and every program", () => {
  const cwd = fresh();
  const script = "echo out >../out; printf '#!/bin/sh\\ncat ../out' >s; chmod +x s; ./s 2>/dev/null; uname -r";
  const release = spawnSync("uname", ["-r"], { encoding: "utf8" }).stdout;
  expect(nacre(cwd, "--unsafe-host", "-c", script)).toMatchObject({ stdout: `out\n${release}`, stderr: "" });
});

describe.skipIf(lacks("sandbox"))("real programs (needs bubblewrap)", () => {
  test("/tmp is shared while a program runs, and has named pipes", () => {
    const script = `dash -c 'touch /tmp/up; until [ -e /tmp/down ]; do sleep .01; done; echo done >out' &
      until [ -e /tmp/up ]; do sleep .01; done; touch /tmp/down; wait; mkfifo /tmp/p; cat out >/tmp/p & cat /tmp/p; ls -F -I "nacre-*" /tmp`;
    expect(nacre(fresh(), "--allow", "dash", "--write", "--timeout", "30", "-c", script).stdout).toBe(
      "done\ndown\np|\nup\n",
    );
  });

  test("a policy's default decides for a program that is allowed", () => {
    const cwd = fresh();
    writeFileSync(join(cwd, "policy.json"), '{ "default": "deny" }');
    expect(nacre(cwd, "--allow", "dash", "--permit", "policy.json", "-c", "dash -c :").status).toBe(126);
  });

  test("when nacre is killed, its programs and its scratch files go too", async () => {
    const [cwd, TMPDIR] = [fresh(), fresh()];
    const args = [program, "--allow", "flock", "--write", "-c", "flock lock sh -c 'echo up; sleep 50'"];
    const child = spawn(process.execPath, args, { cwd, env: { ...process.env, TMPDIR } });
    await once(child.stdout, "data");
    expect([spawnSync("flock", ["-n", "lock", "true"], { cwd }).status, readdirSync(TMPDIR).length]).toEqual([1, 1]);
    child.kill("SIGKILL");
    expect(spawnSync("flock", ["-w", "20", "lock", "true"], { cwd }).status).toBe(0);
    await expect.poll(() => readdirSync(TMPDIR), { timeout: 20_000 }).toEqual([]);
  });
});

test.skipIf(lacks("overlay"))("a program's writes wait in a session (needs a bubblewrap with --overlay)", () => {
  const cwd = fresh();
  const session = ["--session", join(base, "session")];
  nacre(cwd, ...session, "--allow", "dash", "-c", "echo a >a; dash -c 'tr a b <a >b; echo c >/tmp/c'");
  expect(nacre(cwd, ...session, "--allow", "dash", "-c", "dash -c 'cat b /tmp/c'").stdout).toBe("b\nc\n");
  expect(existsSync(join(cwd, "b"))).toBe(false);
  nacre(cwd, "apply", ...session);
  expect(readFileSync(join(cwd, "b"), "utf8")).toBe("b\n");
});

test.each([
  ["python", "--python"],
  ["node", "--javascript"],
  ["sqlite3", "--sqlite"],
])("when %s is not found, the hint names %s too", (name, flag) => {
  expect(nacre(base, "-c", name).stderr).toContain(`--allow ${name}; or ${flag} adds`);
});

test("under the default rules too, curl says how to turn the network on", () => {
  expect(nacre(fresh(), "--write", "-c", "curl http://127.0.0.1:1/")).toMatchObject({
    status: 126,
    stderr: expect.stringMatching(/network is disabled.*--allow-url/),
  });
});

test.skipIf(lacks("overlay"))(
  "looking and importing leave nothing to review (needs a bubblewrap with --overlay)",
  () => {
    const cwd = fresh();
    spawnSync("sh", ["-c", "echo 'print(1)' >m.py; git init -q; git add m.py; touch -d 2001-01-01 m.py"], { cwd });
    expect(nacre(cwd, "--allow", "git,python3", "-c", "git status -s; python3 -c 'import m'")).toMatchObject({
      stdout: "A  m.py\n1\n",
      stderr: "",
    });
  },
);

test.skipIf(lacks("sandbox"))("an allowed program takes only its own name from a runtime (needs bubblewrap)", () => {
  const script = "for name in python3 python; do $name -c 'import sys; print(sys.platform)'; done";
  expect(nacre(fresh(), "--python", "--allow", "python3", "-c", script).stdout).toBe("linux\nemscripten\n");
});
