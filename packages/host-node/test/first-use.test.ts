import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const entryOf = (name) => JSON.stringify(new URL(`../../${name}/dist/index.js`, import.meta.url));

test("a command that is first used after a look at a named pipe shares the shell's kernel", () => {
  const root = mkdtempSync(join(tmpdir(), "nacre-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  execFileSync("mkfifo", [join(root, "pipe")]);
  const program = `
    import { createShell } from ${entryOf("shell")};
    import { DiskFileSystem } from ${entryOf("host-node")};
    const permit = { default: "allow", rules: [{ action: "deny", match: { kind: "path", access: "read", glob: "/key" } }] };
    const shell = createShell({ files: { "/key": "k" }, permit });
    await createShell({ fs: new DiskFileSystem(process.argv[1]), cwd: "/" }).run("[ -e pipe ]");
    console.log((await shell.run(\`awk 'BEGIN { getline < "/key" }'\`)).stderr);`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program, root], { encoding: "utf8" });
  expect(output).toContain("refuses it");
});
