import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { directoryWith, lacksOverlay, lacksSandbox, makeRepository, sandbox, shellOn } from "./project.ts";

const listing = "find . -mindepth 1 -printf '%p %y %m %l\\n' | sort; find . -type f | sort | xargs -r cat";
const onDisk = (root: string) =>
  execFileSync("sh", ["-c", listing], { cwd: root, env: { PATH: "/usr/bin:/bin" }, encoding: "utf8" });

describe.skipIf(lacksOverlay)(
  "over an overlay (needs a bubblewrap with --overlay, as NACRE_BWRAP or on the path)",
  () => {
    test("edit, run the tests, review and apply", async () => {
      const root = directoryWith({
        "calc.py": "def add(a, b):\n    return a - b\n",
        "test_calc.py":
          "from calc import add\ndef test_add():\n    open('report', 'w').write('ran')\n    assert add(1, 2) == 3\n",
        "test_old.py": "def test_old():\n    assert False\n",
      });
      const before = onDisk(root);
      const shell = await shellOn(root, "overlay", { allow: ["pytest"] }, { env: { PYTHONDONTWRITEBYTECODE: "1" } });
      const result = await shell.run("sed -i s/-/+/ calc.py; rm test_old.py; pytest -q -p no:cacheprovider | tee log");
      expect(result).toMatchObject({ stdout: expect.stringContaining("1 passed"), stderr: "" });
      expect((await shell.changes()).files.map(({ path }) => path.slice(9))).toEqual([
        "calc.py",
        "log",
        "report",
        "test_old.py",
      ]);
      expect(onDisk(root)).toBe(before);
      await shell.apply();
      expect(readdirSync(root).sort()).toEqual(["calc.py", "log", "report", "test_calc.py"]);
      expect([readFileSync(`${root}/log`, "utf8"), readFileSync(`${root}/report`, "utf8")]).toEqual([
        result.stdout,
        "ran",
      ]);
    });

    const steps = [
      "echo 1 >>a; rm d/b; mkdir -p n/m; echo 2 >n/m/x; ln -s a l",
      "rm -r d; mkdir -p d/e; echo 3 >d/new",
      "mv k moved; chmod 600 a; echo 4 >>n/m/x",
      "rm a; mkdir a; echo 5 >a/in; rm -r n; echo 6 >n",
      "mkdir k; echo 7 >k/other; rm -r moved/j; chmod 555 k",
    ];
    test.each([[0], [1], [2]])("shell and program in turn leave the same tree as a real shell (%i)", async (turn) => {
      const files = { a: "a\n", "d/b": "b\n", "d/c": "c\n", "d/e/f": "f\n", "k/i": "i\n", "k/j/h": "h\n" };
      const [root, oracle] = [directoryWith(files), directoryWith(files)];
      const shell = await shellOn(root, "overlay");
      for (const [index, step] of steps.entries()) {
        execFileSync("sh", ["-c", `umask 22; ${step}`], { cwd: oracle });
        const script = `${index % 2 === turn ? step : 'dash -c "$1"'}; ${listing}; dash -c "$2"`;
        expect(await shell.run(script, { args: [step, listing] })).toMatchObject({
          stdout: onDisk(oracle).repeat(2),
          stderr: "",
        });
      }
      await shell.apply();
      expect(onDisk(root)).toBe(onDisk(oracle));
    });

    test("what a program writes stays out of memory, and a fork keeps its own version", async () => {
      const shell = await shellOn(directoryWith(), "overlay");
      const { stdout } = await shell.run("dash -c 'head -c 5000000 /dev/zero >big; echo one >f'; cat big | wc -c");
      expect([stdout, shell.fs.usage().bytes]).toEqual(["5000000\n", 0]);
      const { id } = await shell.changes();
      const fork = shell.fork();
      expect((await shell.run("dash -c 'echo two >>f'; echo three >>f; cat f")).stdout).toBe("one\ntwo\nthree\n");
      expect((await fork.run("cat f; dash -c 'cat f'")).stdout).toBe("one\none\n");
      await fork.run("echo owe >f");
      expect((await fork.changes()).id).not.toBe(id);
    });

    test("a file that two have written meanwhile keeps both versions", async () => {
      const root = directoryWith({ outer: "old" });
      const shell = await shellOn(root, "overlay");
      const script = `mkfifo /tmp/go; exec 3<>/tmp/go; dash -c 'echo program | tee f outer; read x' <&3 | { read; echo shell >f; echo up; echo >&3; }; cat f f.* outer outer.*`;
      const onStdout = (text: string) => text.startsWith("up") && writeFileSync(`${root}/outer`, "host\n");
      const { stdout, stderr } = await shell.run(script, { onStdout });
      expect(stdout).toBe("up\nprogram\nshell\nprogram\nhost\n");
      expect(stderr).toMatch(/\/project\/f was changed meanwhile; that version is now \/project\/f\.conflict/);
    });

    test("git status leaves no change, and neither do two programs that write the same leave a conflict", async () => {
      const root = directoryWith({ a: "a" });
      makeRepository(root);
      const shell = await shellOn(root, "overlay");
      const result = await shell.run("git status -s; dash -c 'echo x >f' | dash -c 'echo x >f; cat'");
      expect([result.stdout, result.stderr, (await shell.changes()).files.length]).toEqual(["", "", 1]);
    });

    test("names that are not UTF-8 pass both ways", async () => {
      const shell = await shellOn(directoryWith(), "overlay");
      const result = await shell.run(
        "mkdir $'\\xff\\n'; echo a >$'\\xff\\n/a'; dash -c 'cd ?? && mv a \"$(printf \"\\\\376\")\"'; cat $'\\xff\\n/\\xfe'",
      );
      expect(result).toMatchObject({ stdout: "a\n", stderr: "" });
    });

    test("a new file that the permit refuses is dropped, and the status says so", async () => {
      const rules = [{ action: "deny", match: { kind: "path", access: "write", glob: "**/*.key" } }] as const;
      const shell = await shellOn(directoryWith(), "overlay", {}, { permit: { default: "allow", rules } });
      const result = await shell.run("dash -c 'touch a.key b'; echo $?; ls");
      expect(result).toMatchObject({
        stdout: "126\nb\n",
        stderr: expect.stringContaining("a.key was dropped"),
        denials: [{}],
      });
    });
  },
);

describe.skipIf(lacksSandbox)("over an overlay, with a bubblewrap that has no --overlay", () => {
  test("a program can read until there are changes, and is then refused", async () => {
    if (!sandbox.available) throw new Error(sandbox.reason);
    const old = directoryWith({ bwrap: `#!/bin/sh\ncase $* in *--overlay*) exit 1;; esac; exec ${sandbox.path} "$@"` });
    const root = directoryWith({ a: "a" });
    makeRepository(root);
    const shell = await shellOn(root, "overlay", { bubblewrap: `${old}/bwrap` });
    expect(await shell.run("touch b; rm b; git log --format=%s")).toMatchObject({ stdout: "one\n", stderr: "" });
    expect((await shell.run("dash -c 'touch b; :'")).stderr).toMatch(/was read-only to it.*--write/);
    const stale = await shell.run("echo b >a; git diff");
    expect(stale).toMatchObject({ exitCode: 126, stderr: expect.stringMatching(/pending changes.*--write/) });
  });
});
