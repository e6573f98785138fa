import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { extractApi } from "./api-report.ts";
import { checkChangeset } from "./changesets.ts";
import { holdToList } from "./known-failures.ts";
import { checkLayers } from "./layers.ts";
import { brokenLinks, samplesOf, unpinnedPnpm } from "./manual.ts";
import { checkSamples } from "./samples.ts";

function workspace(files) {
  const root = mkdtempSync(join(tmpdir(), "nacre-checks-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (more) => {
    for (const [path, text] of Object.entries(more)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
  };
  write(files);
  return { root, write };
}

const manifest = (name, more) => ({
  [`packages/${name}/package.json`]: JSON.stringify({ name: `@x/${name}`, exports: { ".": "" }, ...more }),
});
const layered = Object.assign({}, ...["kernel", "awk", "jq", "shell", "cli"].map((name) => manifest(name)));

test.each([
  ["jq/src/a.ts", 'import { a } from "@x/kernel";', undefined],
  ["jq/src/a.ts", 'import type { A } from "@x/shell";', "not in a row above"],
  ["jq/src/a.ts", 'export { a } from "@x/awk";', "not in a row above"],
  ["jq/src/a.ts", '"é"; await import("node:fs");', "must run without Node"],
  ["shell/src/a.ts", 'import "fs";', "must run without Node"],
  ["cli/src/a.ts", 'import "node:fs";', undefined],
  ["jq/src/a.ts", 'import "@x/kernel/dist/run.js";', "does not export"],
  ["jq/src/a.test.ts", 'import "../../kernel/src/run.ts";', "outside its package"],
  ["jq/src/a.test.ts", 'import "@x/shell"; import "node:fs";', undefined],
  ["novel/package.json", '{"name":"@x/novel"}', "has no row"],
  ["kernel/package.json", '{"name":"@x/kernel","dependencies":{"@x/jq":"*"}}', "depends on @x/jq"],
])("layers: %s with %s", (path, text, fault) => {
  const { root } = workspace({ ...layered, [`packages/${path}`]: text });
  expect(checkLayers(root)).toEqual(fault ? [expect.stringContaining(fault)] : []);
});

test("a list of known failures may only shrink", () => {
  const list = join(workspace({}).root, "list.txt");
  expect(holdToList(list, [], false)).toEqual([expect.stringContaining("missing")]);
  expect(holdToList(list, ["b", "a"], true)).toEqual([]);
  expect(holdToList(list, ["a", "b"], false)).toEqual([]);
  expect(holdToList(list, ["a"], false)).toEqual([expect.stringContaining("b now passes")]);
  expect(holdToList(list, ["a", "c"], true)).toEqual([expect.stringContaining("c fails")]);
  expect(readFileSync(list, "utf8")).toBe("a\n");
});

test("a changed interface needs a new report, and that a changeset", () => {
  const types = (file, type) => ({ [`packages/jq/dist/${file}.d.ts`]: `export declare const a: ${type};\n` });
  const { root, write } = workspace({ ...manifest("jq"), ...types("index", "number"), ...types("more", "number") });
  const exports = {
    ".": { types: "./dist/index.d.ts" },
    "./more": { types: "./dist/more.d.ts" },
    "./a.json": "./a.json",
  };
  const owner = { directory: "packages/jq", manifest: { name: "@x/jq", exports } };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@localhost", ...args], { cwd: root });
  const commit = () => git("add", ".") && git("commit", "-m", "Change");
  git("init", "--quiet");
  expect(extractApi(root, owner, true)).toEqual([]);
  commit();
  expect([...extractApi(root, owner, false), ...checkChangeset(root, owner)]).toEqual([]);

  write(types("more", "string"));
  expect(extractApi(root, owner, false)).toEqual([expect.stringContaining("jq.more.api.md is missing or out of date")]);
  extractApi(root, owner, true);
  expect(checkChangeset(root, owner)).toHaveLength(1);
  write({ ".changeset/other.md": '---\n"@x/awk": minor\n---\n' });
  commit();
  expect(checkChangeset(root, owner)).toHaveLength(1);
  write({ ".changeset/own.md": '---\n"@x/jq": minor\n---\n' });
  expect(checkChangeset(root, owner)).toEqual([]);
});

test("the manual's check finds broken links, and samples that are ill-typed, fail or print something else", () => {
  const blocks = [
    ["ts", "console.log(1);"],
    ["text output", "1"],
    ["ts", "const n: number = '';"],
    ["js", "process.exit(3);"],
    ["js browser", "document.title;"],
    ["js", "console.log(2);"],
    ["text output", "3"],
  ];
  const text = `[a](README.md#limits) [b](README.md#none) [c](none.md)\n${blocks.map(([info, code]) => `\`\`\`${info}\n${code}\n\`\`\`\n`).join("")}`;
  const page = { path: "page.md", text };
  expect(brokenLinks(process.cwd(), page)).toEqual([
    expect.stringContaining("#none"),
    expect.stringContaining("none.md"),
  ]);
  expect(checkSamples(process.cwd(), samplesOf(page))).toEqual([
    expect.stringMatching(/^page.md:8 .*TS2322/),
    expect.stringMatching(/^page.md:11: the sample failed/),
    "page.md:17: the sample printed\n2\n",
  ]);
});

test("a page may name pnpm only at its pinned version", () => {
  const text = "Use pnpm@10.1.2. `npx pnpm@10 build`, `npx -y pnpm test` and `pnpm lint`";
  expect(unpinnedPnpm("pnpm@10.1.2", { path: "page.md", text })).toEqual([
    "page.md: pnpm@10 should be pnpm@10.1.2",
    "page.md: pnpm should be pnpm@10.1.2",
  ]);
});
