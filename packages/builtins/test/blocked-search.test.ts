import { createShell } from "@x/shell";
import { describe, expect, test } from "vitest";

const rules = ["**/.env", "/w/vault/**"].map((glob) => ({
  action: "deny",
  match: { kind: "path", access: "read", glob },
}));
const files = { "/w/.env": "word", "/w/a": "word", "/w/vault/k": "word", "/w/z/.env": "word" };
const run = (script: string) => createShell({ files, cwd: "/w", permit: { default: "allow", rules } }).run(script);

describe.each([
  ["grep", "grep -r", "grep -R", "-s"],
  ["rg", "rg --hidden", "rg --hidden -L", "--no-messages"],
])("%s among blocked files", (name, search, following, silent) => {
  const stderr = `${name}: 3 blocked paths not searched: .env, vault/, z/.env\n`;

  test("passes over them with one note and its usual status", async () => {
    expect(await run(`${search} -l word`)).toMatchObject({ stdout: "a\n", stderr, exitCode: 0, denials: [] });
    expect(await run(`${search} other`)).toMatchObject({ stdout: "", stderr, exitCode: 1, denials: [] });
    expect(await run(`cd z; ${search} ${silent} word`)).toMatchObject({ stdout: "", stderr: "", exitCode: 1 });
  });

  test("judges what a link leads to", async () => {
    const result = await run(`mkdir /l; cd /l; ln -s /w/.env file; ln -s /w tree; ${following} -l word . tree`);
    expect(result).toMatchObject({ stdout: "./tree/a\ntree/a\n", exitCode: 0, denials: [] });
    expect(result.stderr).toBe(`${name}: 7 blocked paths not searched: ./file, ./tree/.env, ./tree/vault/, ...\n`);
  });

  test.each([".env", "vault"])("fails if it is given %s by name", async (operand) => {
    const result = await run(`${search} -l word a ${operand}`);
    expect(result).toMatchObject({ stdout: "a\n", exitCode: 2, denials: { length: 1 } });
  });
});
