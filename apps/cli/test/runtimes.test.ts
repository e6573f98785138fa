import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";

const bundle = fileURLToPath(new URL("../dist", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "nacre-runtimes-"));
afterAll(() => rmSync(cwd, { recursive: true }));
const nacre = (from, ...args) =>
  spawnSync(process.execPath, [join(from, "nacre.js"), ...args], {
    cwd,
    input: "",
    encoding: "utf8",
    env: { PATH: process.env.PATH },
  });

test("the runtimes work on the project, and failures and limits cross from their copy of the kernel", () => {
  writeFileSync(join(cwd, "a.csv"), "n\n1\n2\n");
  const script = `sqlite3 db '.import --csv a.csv t' 'select sum(n) from t' |
    python3 -c 'import os; print(int(input()) + 1, os.path.exists("none"))' |
    node -p 'child_process.execSync("cat", { input: fs.readFileSync(0) }) + fs.existsSync("none")'
    node -e 'new Uint8Array(1e9)'; echo on`;
  expect(nacre(bundle, "--javascript", "--python", "--sqlite", "--os-sandbox", "none", "-c", script)).toMatchObject({
    stdout: "4 False\nfalse\n",
    stderr: expect.stringContaining("node stopped at its memoryBytes"),
    status: 125,
  });
});

test("a runtime that is not installed says how to install it", () => {
  cpSync(bundle, join(cwd, "alone"), { recursive: true });
  expect(nacre(join(cwd, "alone"), "--sqlite", "-c", ":")).toMatchObject({
    stderr: expect.stringContaining("pack:all @x/sqlite"),
    status: 2,
  });
});
