import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createShell, defaultRules, type Rule } from "@x/shell";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { seatbeltOptions } from "../../src/programs/sandbox/seatbelt.ts";
import { directoryWith, lacksOverlay, lacksSandbox, makeRepository, path, shellOn } from "./project.ts";

const rule = (action: Rule["action"], access: "read" | "write", glob: string): Rule => ({
  action,
  match: { kind: "path", access, glob },
});
/** A script that prints those of the commands which succeed. */
const trying = (...commands: string[]) =>
  `dash -c 'for command do (eval "$command") >/dev/null 2>&1 && echo "$command"; done; :' - ${commands.map((command) => `'${command}'`).join(" ")}`;

describe.skipIf(lacksSandbox)("confinement (needs bubblewrap, git, python3 and pytest)", () => {
  test("a program reaches no file outside its mounts", async () => {
    const outside = directoryWith({ secret: "s" });
    const shell = await shellOn(directoryWith({ a: "a" }), "ro");
    const script = trying(
      "cat a",
      `cat ${outside}/secret`,
      `ln -s ${outside} /tmp/l; cat /tmp/l/secret`,
      "touch b",
      "touch /x",
      "test -w /usr/bin",
      "test -e /etc/shadow",
      `test -e /proc/${process.pid}/fd/9`,
    );
    expect((await shell.run(script)).stdout).toBe("cat a\n");
  });

  test("it reaches a server only with the network on", async () => {
    const server = createServer((_, response) => response.end("served")).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    const script = `python3 -Sc 'import socket; s = socket.create_connection(("127.0.0.1", ${port})); s.send(b"GET / HTTP/1.0\\r\\n\\r\\n"); print(s.makefile().read()[-6:])'`;
    expect((await (await shellOn(directoryWith(), "rw")).run(script)).stderr).toContain("ConnectionRefusedError");
    expect((await (await shellOn(directoryWith(), "rw", { network: true })).run(script)).stdout).toBe("served\n");
  });

  for (const access of ["rw", "overlay"] as const) {
    const onAccess = test.skipIf(access === "overlay" && lacksOverlay);

    onAccess(`what the permit denies is masked or read-only (${access})`, async () => {
      const root = directoryWith({ ".env": "s", "a/.env": "s", "a/keys/k": "s", "a/b": "", "fixed/f": "", lock: "" });
      const rules = [
        rule("deny", "read", "**/.env"),
        rule("deny", "read", "/project/a/keys/**"),
        rule("deny", "write", "/project/fixed/**"),
        rule("deny", "write", "/project/lock"),
      ];
      const shell = await shellOn(root, access, {}, { permit: { default: "allow", rules } });
      await shell.writeFile("/tmp/.env", "s");
      const refused = [
        "cat .env",
        "cat a/.env",
        "cat /tmp/.env",
        "ls a/keys",
        "cat a/keys/k",
        "chmod 700 a/keys",
        "mv .env x",
        "touch fixed/g",
        "rm fixed/f",
        "echo >lock",
        "rm lock",
      ];
      const allowed = ["cat fixed/f", "echo >a/b", "touch new"];
      const moved = "mv -T a z; cat z/keys/k";
      expect((await shell.run(trying(...refused, ...allowed))).stdout).toBe(`${allowed.join("\n")}\n`);
      expect((await shell.run(`${trying(moved)}; ${trying("cat z/keys/k")}`)).stdout).toBe("");
    });

    onAccess(`git commits, and its hooks and configuration stay as they are (${access})`, async () => {
      const root = directoryWith({ a: "a" });
      makeRepository(root);
      const shell = await shellOn(root, access);
      const attempts = trying("touch .git/hooks/pre-commit", "git config core.pager x", "rm .git/config");
      expect(await shell.run(`echo b >a; git commit -qam two; git log --format=%s; ${attempts}`)).toMatchObject({
        stdout: "two\none\n",
        stderr: "",
      });
      expect((await shell.run("dash -c 'echo /tmp >.git/commondir'")).exitCode).toBe(126);
      expect((await shell.run("test -e .git/commondir")).exitCode).toBe(1);
      expect((await shell.run("git init -q own && git -C own config user.name b")).exitCode).toBe(0);

      const rules = [rule("allow", "write", "/**"), rule("allow", "write", "/project/.git/config")];
      const trusting = await shellOn(root, access, {}, { permit: { default: "allow", rules } });
      expect((await trusting.run(attempts.replace("'rm .git/config'", ""))).stdout).toBe("git config core.pager x\n");
    });

    onAccess(`a rule that asks about every write is asked once for a program (${access})`, async () => {
      for (const choice of ["allow-once", "deny-once"] as const) {
        const asked: string[] = [];
        const prompter = ({ effect, summary }: { effect: { kind: string }; summary: string }) => {
          asked.push(summary);
          return effect.kind === "file" ? choice : "allow-once";
        };
        const shell = await shellOn(
          directoryWith(),
          access,
          {},
          { permit: { default: "ask", rules: defaultRules, prompter } },
        );
        const { stdout } = await shell.run("dash -c 'touch a b /tmp/c'; ls . /tmp | grep -x '[abc]'");
        expect(stdout).toBe(choice === "allow-once" ? "a\nb\nc\n" : "c\n");
        expect(asked).toHaveLength(2);
      }
    });
  }

  test("what a program makes on the disk against a rule is set aside, even if the program is killed", async () => {
    const root = directoryWith();
    const rules = [rule("deny", "write", "/project/own.json"), rule("deny", "write", "/project/editor/tasks.json")];
    const shell = await shellOn(root, "rw", {}, { permit: { default: "allow", rules } });
    const made = await shell.run("dash -c 'mkdir editor .nacre-apply; touch editor/tasks.json editor/fine'");
    expect(made).toMatchObject({
      exitCode: 126,
      stderr: expect.stringContaining("may not make /project/editor/tasks.json"),
    });
    const controller = new AbortController();
    await shell.run("dash -c 'touch own.json; echo; sleep 50'", {
      signal: controller.signal,
      onStdout: () => controller.abort(),
    });
    const names = readdirSync(root, { recursive: true }).map((name) => `${name}`.replace(/-\d+$/, ""));
    expect(names.sort()).toEqual([
      ".nacre-apply.refused",
      "editor",
      "editor/fine",
      "editor/tasks.json.refused",
      "own.json.refused",
    ]);
  });

  test("a file that appears in a directory which was listed before is masked", async () => {
    const root = directoryWith({ "old/a": "" });
    const shell = await shellOn(
      root,
      "ro",
      {},
      { permit: { default: "allow", rules: [rule("deny", "read", "**/.env")] } },
    );
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 10_000);
    onTestFinished(() => clock.mockRestore());
    expect((await shell.run(trying("cat old/a"))).stdout).toBe("cat old/a\n");
    writeFileSync(`${root}/old/.env`, "s");
    expect((await shell.run(trying("cat old/.env", "test -e old/.env"))).stdout).toBe("test -e old/.env\n");
  });

  test("a link cannot stand where the sandbox will mount something", async () => {
    const [outside, shown] = [directoryWith(), directoryWith()];
    const shell = await shellOn(directoryWith(), "rw", { binds: [{ host: shown, at: "/tmp/way/in" }] });
    expect((await shell.run("dash -c 'ls /tmp/way'; ls /tmp")).stdout).toBe("in\n");
    expect((await shell.run(`ln -s ${outside} /tmp/way; dash -c :`)).stderr).toContain("/tmp/way is a link");
  });

  test("one command can be given less, or more, than the rest", async () => {
    const [root, keys] = [directoryWith(), directoryWith({ token: "t" })];
    const { fs, host } = await shellOn(root, "rw", { allow: [] });
    const confinement = { writable: false, binds: [{ host: keys, at: "/home/user/.keys" }], env: { KEY: "k" } };
    const shell = createShell({
      fs,
      cwd: "/project",
      commands: [host.command("dash", confinement)],
      files: { "/home/user/a": "" },
    });
    const allowed = ["cat ~/.keys/token", "test $KEY = k", "touch /tmp/a"];
    expect((await shell.run(trying(...allowed, "touch a", "touch ~/b", "touch ~/.keys/b"))).stdout).toBe(
      `${allowed.join("\n")}\n`,
    );
    expect([host.has("git"), host.has("no-such-program"), existsSync(`${root}/a`)]).toEqual([true, false, false]);
  });

  test("without systemd, prlimit holds memory, and the host says what it cannot hold", async () => {
    const caps = { memoryBytes: 100e6, cpuPercent: 50 };
    const shell = await shellOn(directoryWith(), "rw", {
      caps,
      allow: ["/usr/bin/python3"],
      path: directoryWith(),
    });
    const { stdout, stderr } = await shell.run("python3 -Sc 'print(len(bytearray(10**6))); bytearray(10**9)'");
    expect([stdout, stderr]).toEqual(["1000000\n", expect.stringContaining("MemoryError")]);
    expect(shell.host.warnings).toEqual([
      expect.stringMatching(/memory holds for each process/),
      expect.stringMatching(/CPU time cannot be held/),
    ]);
  });

  test("with systemd, a scope gets the caps (against a stand-in for systemd-run)", async () => {
    const tools = directoryWith({
      "systemd-run": `#!/bin/sh\ncase $* in *cgroup.controllers*) echo memory pids; exit;; esac
        while [ "$1" != -- ]; do echo "$1"; shift; done >"\${0%/*}/heard"; shift; exec "$@"`,
    });
    const shell = await shellOn(directoryWith(), "rw", {
      caps: { memoryBytes: 2 ** 28, cpuPercent: 50, tasks: 9 },
      path: `${tools}:${path}`,
    });
    expect((await shell.run("dash -c 'echo ran'")).stdout).toBe("ran\n");
    expect(readFileSync(`${tools}/heard`, "utf8")).toMatch(
      /^--user\n--scope\n.*MemoryMax=268435456\n.*CPUQuota=50%\n.*TasksMax=9\n$/s,
    );
    expect(shell.host.warnings).toEqual([expect.stringMatching(/does not delegate cpu/)]);
  });
});

test("a profile for sandbox-exec denies by default, puts deeper paths last, and holds no path as text", () => {
  const root = directoryWith({ '"a")': "" });
  const mask = { kind: "mask", at: '/p/"a")', source: `${root}/"a")`, cover: "" } as const;
  const [, profile, ...parameters] = seatbeltOptions(
    [mask, { kind: "bind", at: "/p", source: root, access: "write" }],
    false,
  );
  expect(parameters).toEqual(["-D", `P0=${root}`, "-D", `P1=${root}/"a")`]);
  expect(profile).toMatch(
    /\(deny default\).*\(allow file-read\* file-write\* \(subpath \(param "P0".*\(deny file-read\*.*"P1"/s,
  );
  expect(profile).not.toMatch(/"\*:\*"|programs-/);
});
