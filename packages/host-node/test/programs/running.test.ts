import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { Readable } from "node:stream";
import { createShell } from "@x/shell";
import { describe, expect, test } from "vitest";
import { createProgramHost, findSandbox } from "../../src/index.ts";
import { directoryWith, lacksSandbox, path, processesWith, sandbox, shellOn } from "./project.ts";

test("a missing sandbox is an error, and a wrong option names its field", async () => {
  await expect(createProgramHost({ bubblewrap: "/no/bwrap" })).rejects.toThrow(/need a sandbox/);
  expect(await findSandbox({ bubblewrap: "/bin/true" })).toMatchObject({ available: false });
  await expect(createProgramHost({ allow: ["./x"] })).rejects.toThrow(/options\.allow/);
  await expect(createProgramHost({ caps: { tasks: 0 } })).rejects.toThrow(/options\.caps\.tasks/);
  await expect(createProgramHost({ sandbox: "none", network: false })).rejects.toThrow(/options\.network/);
});

describe.skipIf(lacksSandbox)("real programs (needs bubblewrap, git, python3 and pytest)", () => {
  test("only allowed names run, ahead of our own utilities", async () => {
    const shell = await shellOn(directoryWith(), "rw", { allow: ["ls", "no-such-program"] });
    const { stdout, stderr } = await shell.run("ls --version | head -1; git status; echo $?");
    expect(stdout).toMatch(/^ls \(.*coreutils.*\n127\n$/);
    expect(stderr.match(/^nacre: .*/gm)).toEqual([expect.stringMatching(/if git is a real program.*add git to/)]);
    expect(shell.host.warnings).toEqual(["no-such-program is allowed, but it is not installed"]);
  });

  test("a program is never taken from where a script can write", async () => {
    const root = directoryWith({ "bin/dash": "#!/bin/sh\necho planted", "bin/own": "#!/bin/sh\necho own" });
    const links = directoryWith();
    symlinkSync(`${root}/bin/dash`, `${links}/dash`);
    const shell = await shellOn(root, "rw", { allow: ["dash", "own"], path: `${links}:${root}/bin:bin:${path}` });
    const result = await shell.run("dash -c 'echo real'; own");
    expect(result).toMatchObject({ stdout: "real\n", exitCode: 126, stderr: expect.stringMatching(/absolute path/) });
    const trusting = await shellOn(root, "rw", { allow: [`${root}/bin/own`] });
    expect((await trusting.run("own")).stdout).toBe("own\n");
  });

  test("pyenv's hook that rewrites its shims is off, since it would fail after pip had succeeded", async () => {
    const hook = "pyenv.d/exec/pip-rehash/pip";
    const pyenv = directoryWith({
      "libexec/pyenv": "",
      "shims/pip": `#!/bin/sh\nif [ -x "\${0%/*}/../${hook}" ]; then exit 1; fi; echo installed`,
      [hook]: "#!/bin/sh\n",
    });
    const shell = await shellOn(directoryWith(), "rw", { allow: ["pip"], path: `${pyenv}/shims:${path}` });
    expect(await shell.run("pip install x")).toMatchObject({ stdout: "installed\n", exitCode: 0 });
  });

  test("an installation outside the system's directories is shown, and its neighbours are not", async () => {
    const tools = directoryWith({
      "kit/bin/kit": '#!/bin/sh\ncat "${0%/bin/*}/lib/data"',
      "kit/lib/data": "data\n",
      "loose/lone": '#!/bin/sh\nls "${0%/*}"',
      "loose/secret": "",
    });
    const shell = await shellOn(directoryWith(), "rw", {
      allow: ["kit", "lone"],
      path: `${tools}/kit/bin:${tools}/loose`,
    });
    expect(await shell.run("kit; lone")).toMatchObject({ stdout: "data\nlone\n", stderr: "" });
  });

  test.each([
    ["streams both ways", "seq 200000 | dash -c cat | wc -l", "200000\n"],
    ["meets a broken pipe", "dash -c 'exec yes' | head -1; echo ${PIPESTATUS[@]}", "y\n141 0\n"],
    [
      "leaves unread input",
      "seq 2 | while read n; do dash -c 'echo $0' $n; done; seq 99999 | { dash -c 'read x'; wc -l; }",
      "1\n2\n99998\n",
    ],
    ["opens its streams by name", "echo in | dash -c 'sleep .02; cat /dev/stdin >/dev/stdout'", "in\n"],
    ["keeps the order under 2>&1", "dash -c 'echo 1; echo 2 >&2; echo 3' 2>&1", "1\n2\n3\n"],
    ["gets other descriptors", "dash -c 'cat $0 >&3' <(echo a) 3>/tmp/x; cat /tmp/x", "a\n"],
    ["gives its status", "dash -c 'exit 7'; echo $?; dash -c 'kill -9 $$'; echo $?", "7\n137\n"],
    ["has the directory, user and umask", "cd /tmp; umask 27; dash -c 'pwd; id -un; umask'", "/tmp\nuser\n0027\n"],
    [
      "is started by scripts and utilities",
      "printf '#!/usr/bin/env dash\\necho $1' >s; chmod +x s; echo x | xargs ./s",
      "x\n",
    ],
    ["has a home", "dash -c 'mkdir ~/.cache; echo a >~/.cache/a'; cat ~/.cache/a; dash -c 'cat ~/.cache/a'", "a\na\n"],
    [
      "shares /tmp",
      "cd /tmp; echo a >a; touch b; mkdir d; dash -c 'cat a >d/c; rm b'; echo b >>d/c; ls; dash -c 'cat d/c; rm -r d'; dash -c ls",
      "a\nd\na\nb\na\n",
    ],
    [
      "can catch a signal",
      `mkfifo /tmp/p; dash -c 'trap "echo bye >/tmp/f; exit 3" TERM; echo; sleep 50 & wait' >/tmp/p & read </tmp/p; kill $!; wait $!; echo $?; cat /tmp/f`,
      "3\nbye\n",
    ],
  ])("a program %s", async (_, script, stdout) => {
    const shell = await shellOn(directoryWith(), "rw");
    expect(await shell.run(script)).toMatchObject({ stdout, stderr: "" });
  });

  test("it gets exported variables, less those that inject code unless a rule allows them", async () => {
    const script =
      "own=1; export A='x y' PYTHONPATH=src LD_PRELOAD=x.so GIT_PAGER=cat PAGER=x PATH=/project:$PATH; env";
    const plain = await (await shellOn(directoryWith(), "rw", { allow: ["env"] })).run(script);
    const names = plain.stdout.match(/^\w+/gm)!.filter((name) => !/^(_|SHLVL|OLDPWD)$/.test(name));
    expect(names.sort()).toEqual(["A", "GIT_PAGER", "HOME", "LANG", "PATH", "PWD", "USER"]);
    expect(plain.stdout).toContain("PATH=/usr/bin:");
    expect(plain.stderr).toMatch(/withheld from env: .*PYTHONPATH/);
    const permit = {
      default: "allow",
      rules: [{ action: "allow", match: { kind: "env", name: "PYTHONPATH" } }],
    } as const;
    const ruled = await (await shellOn(directoryWith(), "rw", { allow: ["env"] }, { permit })).run(script);
    expect(ruled.stdout).toContain("PYTHONPATH=src");
    expect(ruled.stdout).not.toContain("LD_PRELOAD");
    expect(ruled.denials).toHaveLength(3);
  });

  test.each(["auto", "none"] as const)("a deadline or an abort leaves no process behind (sandbox %s)", async (kind) => {
    const mark = randomUUID();
    const shell = await shellOn(directoryWith(), "rw", { sandbox: kind });
    const detach = kind === "auto" ? "setsid" : "";
    const script = `dash -c '${detach} dash -c "echo up; sleep 50; :" ${mark} & sleep 50; :' ${mark}`;
    const controller = new AbortController();
    let running = 0;
    const onStdout = () => {
      running = processesWith(mark).length;
      controller.abort();
    };
    expect((await shell.run(script, { signal: controller.signal, onStdout })).exitCode).toBe(130);
    expect(running).toBeGreaterThan(1);
    const hasty = await shellOn(directoryWith(), "rw", { sandbox: kind }, { limits: { timeoutMs: 150 } });
    expect((await hasty.run(script)).exitCode).toBe(124);
    await expect.poll(() => processesWith(mark), { timeout: 10_000 }).toEqual([]);
  });

  test("input that came from an iterable is given back whole, across its chunks", async () => {
    const shell = await shellOn(directoryWith(), "rw");
    const stdin = Readable.from(["a\n", "b\n", "c\n"]);
    expect((await shell.run("dash -c 'read x'; cat", { stdin })).stdout).toBe("b\nc\n");
  });

  test("a plan lists a program, and neither it nor runSync starts one", async () => {
    const root = directoryWith();
    const shell = await shellOn(root, "rw");
    expect((await shell.plan("dash -c 'touch a'")).programs).toEqual([["dash", "-c", "touch a"]]);
    expect(shell.runSync("dash -c 'touch b'").exitCode).toBe(125);
    expect((await shell.run("dash -c 'touch c; ls'")).stdout).toBe("c\n");
  });

  test("it works on a shell that is all in memory", async () => {
    const shell = createShell({ host: await createProgramHost({ allow: ["dash"], path }), files: { a: "one\n" } });
    await shell.run("dash -c 'tr a-z A-Z <a >b; ln -s b c; mkdir d; echo x >d/e; chmod 500 d'");
    expect((await shell.run("cat c; stat -c %a d; dash -c 'stat -c %a d; cat d/e'")).stdout).toBe("ONE\n500\n500\nx\n");
    expect((await shell.changes()).files.map(({ path }) => path)).toContain("/home/user/b");
  });

  test("a bare program runs in the real directory, and never on an overlay", async () => {
    const root = directoryWith();
    const direct = await shellOn(root, "rw", { sandbox: "none" });
    expect((await direct.run("dash -c 'pwd; echo a >a'")).stdout).toBe(`${root}\n`);
    expect(readFileSync(`${root}/a`, "utf8")).toBe("a\n");
    const staged = await (await shellOn(root, "overlay", { sandbox: "none" })).run("dash -c 'touch b'");
    expect(staged).toMatchObject({ exitCode: 126, stderr: expect.stringContaining("--write") });
    expect(existsSync(`${root}/b`)).toBe(false);
  });

  test("wrap confines a program that the embedder starts", () => {
    if (!sandbox.available) throw new Error(sandbox.reason);
    const [shown, hidden] = [directoryWith({ a: "a" }), directoryWith({ b: "b" })];
    const script = `cat /data/a >&3; cat ${hidden}/b || touch /data/c || echo confined`;
    const { file, args } = sandbox.wrap(["/bin/sh", "-c", script], { binds: [{ host: shown, at: "/data" }] });
    const { output } = spawnSync(file, args, {
      env: {},
      stdio: ["ignore", "pipe", "ignore", "pipe"],
      encoding: "utf8",
    });
    expect([output[1], output[3]]).toEqual(["confined\n", "a"]);
  });
});
