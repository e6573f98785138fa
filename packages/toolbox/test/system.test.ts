import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { describeTools } from "../src/index.ts";
import { inMemory } from "./project.ts";

const files = {
  "a.txt": "pear 10\napple 9\nApple 9\n",
  "b.txt": "pear  10\napple 9\nApple 9\n",
  "data.json": '{"name": "x", "list": [1, 2]}\n',
  "src/main.ts": "let one;\n",
  "src/deep/more.md": "one more\n",
};
const patch = "--- a/src/main.ts\n+++ b/src/main.ts\n@@ -1 +1 @@\n-let one;\n+let two;\n";
const reversed = patch.replace("-let one", "-let two").replace("+let two", "+let one");

/** The tool, its input, and what it prints, or what a second call prints afterwards. */
const calls = [
  ["Cat", { number: true, paths: ["src/main.ts"] }, "     1\tlet one;\n"],
  ["Head", { lines: 1, paths: ["a.txt"] }, "pear 10\n"],
  ["Tail", { lines: 1, paths: ["a.txt"] }, "Apple 9\n"],
  ["Ls", { cwd: "src" }, "deep\nmain.ts\n"],
  ["Ls", { long: true, all: true, recursive: true, sort: "extension", paths: ["src"] }, /-rw.* more\.md\n$/],
  ["Tree", { depth: 1, all: true, ignore: "*.ts", path: "src" }, /^src\n└── deep\n\n/],
  ["Tree", { directories: true }, /└── src\n {4}└── deep\n\n/],
  ["Find", { type: "f", name: "*.ts", pathGlob: "*/src/*", size: "-2", maxDepth: 2 }, "./src/main.ts\n"],
  ["Find", { paths: ["a.txt"], newerThan: "a.txt" }, ""],
  ["Grep", { pattern: "^a(p)+", ignoreCase: true, lineNumbers: true, limit: 1, paths: ["a.txt"] }, "2:apple 9\n"],
  ["Grep", { pattern: "one", recursive: true, filesOnly: true, include: ["*.md"] }, "src/deep/more.md\n"],
  [
    "Grep",
    { pattern: "one", recursive: true, word: true, onlyMatching: true, excludeDirectories: ["deep"] },
    "src/main.ts:one\n",
  ],
  ["Grep", { pattern: "-v; $(x)", invert: true, count: true, paths: ["a.txt"] }, "3\n"],
  ["Grep", { pattern: "pear", context: 1, paths: ["a.txt"] }, "pear 10\napple 9\n"],
  ["Sed", { script: "s/(pe)ar/\\1/p", extended: true, quiet: true, paths: ["a.txt"] }, "pe 10\n"],
  ["Sed", { script: "2,$d", inPlace: true, paths: ["a.txt"] }, ["Cat", { paths: ["a.txt"] }, "pear 10\n"]],
  ["Awk", { separator: " ", program: "{ sum += $2 } END { print sum }", paths: ["a.txt"] }, "28\n"],
  ["Jq", { raw: true, compact: true, slurp: true, filter: ".[0] | .name, .list", paths: ["data.json"] }, "x\n[1,2]\n"],
  ["Wc", { lines: true, words: true, bytes: true, paths: ["a.txt"] }, " 3  6 24 a.txt\n"],
  [
    "Sort",
    { numeric: true, reverse: true, unique: true, key: ["2,2"], separator: " ", paths: ["a.txt"] },
    "pear 10\napple 9\n",
  ],
  ["Uniq", { count: true, repeated: true, ignoreCase: true, path: "a.txt" }, "      2 apple 9\n"],
  ["Cut", { fields: "2", delimiter: " ", paths: ["a.txt"] }, "10\n9\n9\n"],
  ["Cut", { characters: "1-2", paths: ["a.txt"] }, "pe\nap\nAp\n"],
  ["Tr", { delete: true, squeeze: true, from: "-", to: "a", input: "a-a-b" }, "ab"],
  ["Diff", { ignoreSpace: true, brief: true, recursive: true, from: "a.txt", to: "b.txt" }, ""],
  ["Stat", { format: "%s", paths: ["a.txt"] }, "24\n"],
  ["File", { paths: ["a.txt"] }, "a.txt: ASCII text\n"],
  ["Du", { depth: 0, paths: ["src"] }, /^\S+K\tsrc\n$/],
  ["Sha256sum", { paths: [".keep"] }, /^e3b0c442\w{56} {2}\.keep\n$/],
  ["Tee", { append: true, path: "src/main.ts", input: "x" }, ["Cat", { paths: ["src/main.ts"] }, "let one;\nx"]],
  ["Patch", { patch }, ["Cat", { paths: ["src/main.ts"] }, "let two;\n"]],
  ["Patch", { patch: reversed, strip: 2, cwd: "src", reverse: true, dryRun: true }, "checking file main.ts\n"],
  ["Touch", { paths: ["src/-n"] }, ["Ls", { paths: ["src"] }, "-n\ndeep\nmain.ts\n"]],
  ["Mkdir", { paths: ["/project/x/y"] }, ["Ls", { paths: ["x"] }, "y\n"]],
  [
    "Cp",
    { recursive: true, noClobber: true, sources: ["src"], destination: "-r" },
    ["Ls", { paths: ["-r"] }, "deep\nmain.ts\n"],
  ],
  [
    "Mv",
    { noClobber: true, sources: ["a.txt"], destination: "src" },
    ["Ls", { paths: ["src"] }, "a.txt\ndeep\nmain.ts\n"],
  ],
  ["Rm", { recursive: true, force: true, paths: ["src/deep", "none"] }, ["Ls", { paths: ["src"] }, "main.ts\n"]],
  [
    "Ln",
    { target: "a.txt", link: "src/link" },
    ["Stat", { format: "%N", paths: ["src/link"] }, "'src/link' -> '../a.txt'\n"],
  ],
  [
    "Chmod",
    { recursive: true, mode: "go-r", paths: ["src"] },
    ["Stat", { format: "%a", paths: ["src/main.ts"] }, "600\n"],
  ],
];

test.each(calls)("%s %j", async (name, input, expected) => {
  const { call } = inMemory(files);
  let result = await call(name, input);
  expect(result).toMatchObject({ stderr: "", exitCode: 0 });
  if (Array.isArray(expected)) result = await call(expected[0], expected[1]);
  const output = Array.isArray(expected) ? expected[2] : expected;
  expect(result.stdout).toEqual(typeof output === "string" ? output : expect.stringMatching(output));
});

test("those calls give every parameter of every system tool", () => {
  const given = new Set(calls.flatMap(([name, input]) => Object.keys(input).map((key) => `${name}.${key}`)));
  const declared = describeTools()
    .filter(({ domain }) => domain === "system")
    .flatMap(({ name, parameters }) => parameters.map((parameter) => `${name}.${parameter.name}`));
  expect(declared.filter((parameter) => !given.has(parameter))).toEqual([]);
});

describe("what a script or a patch names is bound too", () => {
  const project = () => inMemory({ ...files, ".env": "KEY=secret\n", "/other/file": "secret\n" });

  test.each([
    ["Sed", { script: "w out", paths: ["a.txt"] }, "only reads"],
    ["Sed", { script: "r .env", paths: ["a.txt"] }, "block-list"],
    ["Sed", { script: "r /other/file", paths: ["a.txt"] }, "stays under /project"],
    ["Awk", { program: 'BEGIN { print 1 > "out" }' }, "only reads"],
    ["Awk", { program: 'BEGIN { getline line < "../other/file"; print line }' }, "stays under /project"],
    ["Patch", { patch: "--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n-KEY=secret\n+KEY=\n" }, "block-list"],
  ])("%s %j", async (name, input, reason) => {
    const { call } = project();
    const { stdout, denials } = await call(name, input);
    expect(stdout).not.toContain("secret");
    expect(denials[0].message).toContain(reason);
    expect((await call("Ls")).stdout).not.toContain("out");
  });

  test("awk may write to its streams, and finds no shell", async () => {
    const { call } = project();
    const warned = await call("Awk", { program: 'BEGIN { print "w" > "/dev/stderr"; print "x" > "/dev/null" }' });
    expect(warned).toMatchObject({ stdout: "", stderr: "w\n", exitCode: 0 });
    const started = await call("Awk", { program: 'BEGIN { system("echo ran") }' });
    expect(started).toMatchObject({ stdout: "", stderr: expect.stringMatching(/cannot run/), exitCode: 2 });
  });
});

describe("RunChain", () => {
  const step = (tool, input = {}, join = undefined) => ({ tool, input, join });

  test("mixes pipes and ands", async () => {
    const { call, commandOf } = inMemory(files);
    const steps = [
      step("Cut", { fields: "1", delimiter: " ", paths: ["a.txt"] }),
      step("Sort"),
      step("Tee", { path: "out" }),
      step("Wc", { lines: true, paths: ["out"] }, "and"),
    ];
    expect(await commandOf("RunChain", { join: "pipe", steps })).toBe(
      "cut --fields=1 '--delimiter= ' a.txt | sort | tee out && wc --lines out",
    );
    expect((await call("RunChain", { join: "pipe", steps })).stdout).toBe("Apple\napple\npear\n3 out\n");
  });

  test("stops at a failure anywhere in a pipeline, but a reader may leave early", async () => {
    const { call } = inMemory(files);
    const after = step("Cat", { paths: ["src/main.ts"] }, "and");
    const failed = await call("RunChain", {
      join: "pipe",
      steps: [step("Cat", { paths: ["none"] }), step("Sort"), after],
    });
    expect(failed).toMatchObject({ stdout: "", exitCode: 1 });
    const endless = step("Awk", { program: "BEGIN { while (1) print 1 }" });
    const cut = await call("RunChain", { join: "pipe", steps: [endless, step("Head", { lines: 1 }), after] });
    expect(cut).toMatchObject({ stdout: "1\nlet one;\n", exitCode: 0 });
  });

  test("a step that only reads gains nothing from one that writes", async () => {
    const steps = [step("Touch", { paths: ["new"] }), step("Sed", { script: "w out", paths: ["a.txt"] })];
    expect((await inMemory(files).call("RunChain", { steps })).denials).toHaveLength(1);
  });

  test.each([
    [step("Cat", { paths: [".env"] }), 'step 2, Cat: paths: ".env" is refused'],
    [step("Bash"), "step 2, Bash: there is no such tool"],
    [step("RunChain"), "a chain cannot hold another"],
    [step("Tee", { path: "x", input: "x" }, "pipe"), "cannot read both"],
  ])("validates every step first: %j", async (second, message) => {
    const steps = [step("Touch", { paths: ["new"] }), second];
    await expect(inMemory().toolbox.prepare("RunChain", { steps })).rejects.toThrow(message);
  });
});

describe("a run", () => {
  const endless = { program: 'BEGIN { print "begun" > "/dev/stderr"; while (1) n++ }' };

  test("ends at its timeout", async () => {
    const result = await inMemory({}, { timeoutMs: 50 }).call("Awk", endless);
    expect(result).toMatchObject({ exitCode: 124, limit: "timeoutMs" });
  });

  test("ends when it is aborted, and keeps its output", async () => {
    const controller = new AbortController();
    const result = await inMemory().call("Awk", endless, {
      signal: controller.signal,
      onOutput: () => controller.abort(),
    });
    expect(result).toMatchObject({ exitCode: 130, stderr: "begun\nnacre: the call was aborted\n" });
  });

  test("cuts long output in the middle, and keeps the whole", async () => {
    const { call } = inMemory(
      { four: "1\n2\n3\n4\n", six: "1\n2\n3\n4\n5\n6\n", wide: "é".repeat(900) },
      { maxOutputLines: 4 },
    );
    expect(await call("Cat", { paths: ["four"] })).not.toHaveProperty("whole");
    expect(await call("Cat", { paths: ["six"] })).toMatchObject({
      stdout: "1\n2\n[2 lines, 4 characters, were cut here]\n5\n6\n",
      whole: { stdout: "1\n2\n3\n4\n5\n6\n" },
    });
    expect((await call("Cat", { paths: ["wide"] })).stdout).toMatch(/^é{400}\n\[.* 100 characters.*\]\né{400}$/);
  });

  test("is shown in words that bash reads back as they are", async () => {
    const pattern = "it's $(x) \n\t\u001b[0m\u202e\\ é";
    const command = await inMemory().commandOf("Grep", { pattern, recursive: true });
    expect(command).toMatch(/^[ -~é]+$/);
    const env = { PATH: process.env.PATH, LC_ALL: "C.UTF-8" };
    const words = execFileSync("bash", ["--norc", "-c", `printf '%s\\0' ${command}`], { encoding: "utf8", env });
    expect(words).toBe(`grep\0-E\0--regexp=${pattern}\0--recursive\0`);
  });
});
