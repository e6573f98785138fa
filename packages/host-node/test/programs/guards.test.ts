import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { MountedFileSystem } from "@x/fs";
import { createShell, type Rule } from "@x/shell";
import { describe, expect, onTestFinished, test } from "vitest";
import { createProgramHost, DiskFileSystem } from "../../src/index.ts";
import { directoryWith, lacksOverlay, lacksSandbox, makeRepository, path, shellOn } from "./project.ts";

const denying = (access: "read" | "write", glob: string) => {
  const rules: Rule[] = [{ action: "deny", match: { kind: "path", access, glob } }];
  return { permit: { default: "allow" as const, rules } };
};
const ownFile = denying("write", "/project/**/own.json");

describe.skipIf(lacksSandbox)("guards on the disk (needs bubblewrap, git, python3 and pytest)", () => {
  test("`writable: false` holds for a project that lies under /tmp", async () => {
    const root = directoryWith();
    const fs = new MountedFileSystem({ "/tmp/project": new DiskFileSystem(root, { writable: true }) });
    const host = await createProgramHost({ allow: ["dash"], path, writable: false });
    const shell = createShell({ fs, host, cwd: "/tmp/project" });
    onTestFinished(() => shell.dispose());
    expect(await shell.run("dash -c 'touch a /tmp/b'; ls /tmp")).toMatchObject({
      stdout: "b\nproject\n",
      stderr: expect.stringMatching(/^touch.*Read-only file system\n$/),
    });
    expect(readdirSync(root)).toEqual([]);
  });

  test.each([
    ["to another depth", "/project/apps/*/token", "mv apps/a.d apps/b; mv apps/b/a.d/* .", "apps/b/a.d"],
    ["to another ending", "/project/apps/*.d/token", "mv apps/a.d apps/c", "apps/c"],
    ["nearer the top", "/project/*/*/**/token", "mv apps/a.d c", "c"],
  ])("a masked file cannot be moved from under its rule, %s", async (_, glob, move, place) => {
    const root = directoryWith({ "apps/a.d/token": "hush", "apps/b/other": "" });
    const shell = await shellOn(root, "rw", {}, denying("read", glob));
    expect((await shell.run(`dash -c '${move}'; dash -c 'cat ${place}/token'`)).stdout).toBe("");
    expect(readFileSync(`${root}/apps/a.d/token`, "utf8")).toBe("hush");
  });

  test("a directory that is too deep to be searched is not shown unmasked", async () => {
    const root = directoryWith({ "app/.env": "hush" });
    onTestFinished(() => void execFileSync("find", [root, "-mindepth", "1", "-delete"]));
    const shell = await shellOn(root, "rw", {}, denying("read", "**/.env"));
    const descend = "import os\nfor _ in range(20): os.makedirs('d' * 250, exist_ok=True); os.chdir('d' * 250)\n";
    expect((await shell.run(`python3 -Sc "${descend}os.rename('/project/app', 'app')"`)).exitCode).toBe(0);
    expect((await shell.run(`python3 -Sc "${descend}print(open('app/.env').read())"`)).stdout).toBe("");
  });

  test.each([
    ["in a directory that takes the place of another", "mv sub old; mkdir sub", "sub"],
    ["in a directory that takes the place of a file", "rm plain; mkdir plain", "plain"],
    ["in the place of a link", "rm linked/own.json", "linked"],
    ["with the name for it taken", "for n in $(seq $0 $(($0 + 9))); do mkdir own.json.refused-$n; done", "."],
  ])("a forbidden file does not stay when it is made %s", async (_, first, directory) => {
    const root = directoryWith({ "sub/own.json": "kept", plain: "", "linked/real": "kept" });
    symlinkSync("real", `${root}/linked/own.json`);
    const shell = await shellOn(root, "rw", {}, ownFile);
    const { exitCode } = await shell.run(`dash -c '${first}; echo planted >${directory}/own.json' $$`);
    const file = `${root}/${directory}/own.json`;
    expect(existsSync(file) && readFileSync(file, "utf8")).not.toBe("planted\n");
    expect(exitCode).not.toBe(0);
  });

  test("nor does a link that takes the place of another, while one that is left alone stays", async () => {
    const root = directoryWith({ "a/real": "", "b/real": "" });
    for (const name of ["a", "b"]) symlinkSync("real", `${root}/${name}/own.json`);
    const shell = await shellOn(root, "rw", {}, ownFile);
    expect((await shell.run("dash -c 'sleep 0.02; ln -sf real a/own.json'")).exitCode).toBe(126);
    expect(["a", "b"].map((name) => existsSync(`${root}/${name}/own.json`))).toEqual([false, true]);
  });

  test.skipIf(lacksOverlay)("over an overlay, a repository that comes to the disk later is guarded too", async () => {
    const root = directoryWith({ a: "" });
    const shell = await shellOn(root, "overlay");
    makeRepository(root);
    expect((await shell.run("git config core.pager x")).exitCode).not.toBe(0);
    expect((await shell.changes()).git).toEqual([]);
  });

  test("a forbidden file does not stay when the program closes its directory afterwards", async () => {
    const root = directoryWith({ "old/a": "" });
    const shell = await shellOn(root, "rw", {}, ownFile);
    const script = "mkdir new; touch new/own.json old/own.json; chmod 311 new; chmod 555 old; echo; sleep 50";
    const controller = new AbortController();
    // No directory is closed to root, so the search that follows the program is made as another user.
    const onStdout = () => {
      if (process.geteuid!() === 0) {
        execFileSync("chown", ["-R", "65534", root]);
        process.seteuid!(65534);
      }
      controller.abort();
    };
    await shell.run(`dash -c '${script}'`, { signal: controller.signal, onStdout }).finally(() => {
      process.seteuid!(process.getuid!());
    });
    expect(["new", "old"].map((name) => existsSync(`${root}/${name}/own.json`))).toEqual([false, false]);
    expect(["new", "old"].map((name) => statSync(`${root}/${name}`).mode & 0o777)).toEqual([0o311, 0o555]);
  });
});
