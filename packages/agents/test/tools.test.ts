import { createShell } from "@x/shell";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createTools } from "../src/index.ts";
import { cutMiddle } from "../src/internal.ts";

function equip(files = {}, shellOptions = {}, options = {}) {
  const shell = createShell({ files, ...shellOptions });
  const tools = createTools(shell, options);
  const call = async (name, input) => {
    const { text, failed } = await tools[name].call(input);
    return (failed ? "FAILED " : "") + text;
  };
  return { shell, tools, call };
}

const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

async function edited(content, old_string, new_string, replace_all?) {
  const { shell, call } = equip({ f: latin1(content) });
  const told = await call("edit_file", { path: "f", old_string, new_string, replace_all });
  const after = String.fromCharCode(...(await shell.readBytes("f")));
  if (told.startsWith("FAILED")) expect(after).toBe(content);
  return told.startsWith("FAILED") ? told : after;
}

test.each([
  ["a\nb\n", "a", "$&$1", "$&$1\nb\n"],
  ["a\r\nb\r\nc", "a\nb", "1\n2\n3", "1\r\n2\r\n3\r\nc"],
  ["a\r\nb", "b", "2\n3", "a\r\n2\r\n3"],
  ["a\r\nb\nc\r\n", "a\nb\nc", "1\n2\n3", "1\r\n2\n3\r\n"],
  ["a\r\nb\nc\r\nd\n", "a\nb\nc\n", "a\nnew\nb\nc\n", "a\r\nnew\nb\nc\r\nd\n"],
  ["a\r\nb\nc\r\n", "a\nb\nc", "b\nc", "b\nc\r\n"],
  ["a\rb\r", "a\rb", "1\r2", "1\r2\r"],
  ["a\r\nb\r\nc\r\n", "\nb", "", "a\r\nc\r\n"],
  ["a\r\nb\r\n", "a\r\n", "a\n", "a\nb\r\n"],
  ["\xef\xbb\xbfa caf\xe9\xff", "a c", "the c", "\xef\xbb\xbfthe caf\xe9\xff"],
])("edit_file keeps every other byte of %j", async (content, old, fresh, expected) => {
  expect(await edited(content, old, fresh)).toBe(expected);
});

test("edit_file gives a file with CRLF what it gives one with LF", async () => {
  const text = (minLength) => fc.string({ unit: fc.constantFrom("a", "b", "\n"), minLength, maxLength: 4 });
  const dos = (some) => some.replaceAll("\n", "\r\n");
  const property = fc.asyncProperty(text(0), text(1), text(0), text(0), async (before, old, after, fresh) => {
    const content = `${before}${old}${after}\n`;
    if (old !== fresh) expect(await edited(dos(content), old, fresh, true)).toBe(dos(content.replaceAll(old, fresh)));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each([
  ["a\nb\na\n", "a", "c", "occurs 2 times in f (lines 1, 3)"],
  ["aaa", "aa", "c", "occurs 2 times"],
  ["a", "b", "c", "does not occur in f; read"],
  ["\tif (a)\n", "  if (a)", "c", "except with other white space"],
  ["a", "", "c", "is empty"],
  ["a", "a", "a", "are the same"],
  ["caf\xe9", "caf\ufffd", "c", "not in UTF-8"],
  ["caf\xe9", "caf", "é", "only ASCII"],
  ["// \xc4\xbf\xc2\xbc\xd6\xd0 in GBK", "GBK", "中", "only ASCII"],
  ["a\rb\r", "a\nb", "c", "CR alone"],
  ["a\rb\r", "b", "b\nc", "CR alone"],
  ["\xff\xfea\0", "a", "c", "is in UTF-16"],
  ["a\0", "a", "c", "is not text"],
])("edit_file says why it leaves %j alone", async (content, old, fresh, cause) => {
  expect(await edited(content, old, fresh)).toContain(cause);
});

test("the file tools start at the root, follow links, keep modes and obey the permit", async () => {
  const rules = ["read", "write"].map((access) => ({
    action: "deny",
    match: { kind: "path", access, glob: "/keys/**" },
  }));
  const { call } = equip(
    { "/keys/id": "secret", run: { content: "a\n", mode: 0o750 } },
    { permit: { default: "allow", rules } },
  );
  await call("bash", { command: "ln -s run link; ln -s /keys/id key; cd /tmp" });
  expect(await call("edit_file", { path: "link", old_string: "a", new_string: "b", replace_all: null })).toBe(
    "Replaced 1 occurrence in link, at line 1.",
  );
  expect(await call("write_file", { path: "d/é", content: "é" })).toBe("Wrote 2 bytes to /home/user/d/é.");
  expect(await call("bash", { command: "cd; stat -c %a run; cat run" })).toBe("750\nb\n");
  for (const [name, input] of [
    ["read_file", {}],
    ["write_file", { content: "" }],
    ["edit_file", { old_string: "s", new_string: "" }],
    ["grep", { pattern: "s" }],
  ])
    expect(await call(name, { path: "key", ...input })).toMatch(/^FAILED (?!.*secret)/s);
  expect(await call("read_file", { file: "run" })).toMatch(/^FAILED read_file: wrong arguments/);
});

test("read_file gives pages that fit, and that add up to the file", async () => {
  const content = Array.from({ length: 500 }, (_, index) => `line ${index + 1}\n`).join("");
  const { call } = equip({ f: content, empty: "", wide: `${"x".repeat(5000)}\nnext\n` }, {}, { maxOutputLength: 1500 });
  let whole = "";
  for (let offset = 1; offset; ) {
    const page = await call("read_file", { path: "f", offset });
    expect(page.length).toBeLessThanOrEqual(1500);
    offset = Number(/go on with offset (\d+)\]$/.exec(page)?.[1]);
    whole += page.replace(/\[.*$/, "");
  }
  expect(whole).toBe(content);
  expect(await call("read_file", { path: "f", offset: 501 })).toBe("FAILED read_file: the file has only 500 lines");
  expect(await call("read_file", { path: "empty" })).toBe("[the file is empty]");
  expect(await call("read_file", { path: "wide" })).toMatch(/^x{1000}\n\[line 1 of 2 is cut/);
});

const tree = {
  ".git/config": "needle",
  ".gitignore": "dist\n*.log\n",
  ".github/ci.yml": "needle\n",
  "-a.ts": "one\r\nNeedle\r\nthree\r\n",
  "src/(app)/b.tsx": "-x needle\n",
  "src/c.js": "",
  "dist/d.ts": "needle\n",
  "e.log": "needle\n",
};

test("grep searches what git would track, or what is named", async () => {
  const { call } = equip(tree);
  await call("bash", { command: "rg() { :; }; cd /tmp" });
  expect(await call("grep", { pattern: "needle" })).toBe(".github/ci.yml:1:needle\nsrc/(app)/b.tsx:1:-x needle");
  expect(await call("grep", { pattern: "needle", path: "dist", output_mode: "count" })).toBe("dist/d.ts:1");
  expect(await call("grep", { pattern: "-x", glob: "*.{ts,tsx}", output_mode: "files_with_matches" })).toBe(
    "src/(app)/b.tsx",
  );
  expect(await call("grep", { pattern: "needle$", path: "-a.ts", ignore_case: true, context: 1, limit: 2 })).toBe(
    "-a.ts-1-one\r\n-a.ts:2:Needle\r\n[1 more line; narrow the search]",
  );
  expect(await call("grep", { pattern: "one\\s+Needle", multiline: true, output_mode: "count" })).toBe("-a.ts:1");
  expect(await call("grep", { pattern: "$(echo needle)x" })).toBe("[no matches]");
  expect(await call("grep", { pattern: "a", glob: "*.none" })).toBe("[no matches]");
  expect(await call("grep", { pattern: "(" })).toMatch(/^FAILED .*unclosed group/s);
  expect(await call("grep", { pattern: "a", path: "none" })).toMatch(/^FAILED none: No such file/);
});

test.each([
  [{ pattern: "*.{ts,tsx}" }, "-a.ts\nsrc/(app)/b.tsx"],
  [{ pattern: "**/*" }, "-a.ts\n.github/ci.yml\n.gitignore\nsrc/(app)/b.tsx\nsrc/c.js"],
  [{ pattern: "./src/*" }, "src/c.js"],
  [{ pattern: "src/(app)/*" }, "src/(app)/b.tsx"],
  [{ pattern: "**/(app)/*.{js,t{s,sx}}" }, "src/(app)/b.tsx"],
  [{ pattern: "{src,.github}/**/*.{js,yml}" }, ".github/ci.yml\nsrc/c.js"],
  [{ pattern: "dist/*.ts" }, "dist/d.ts"],
  [{ pattern: "/home/user/src/*.js" }, "/home/user/src/c.js"],
  [{ pattern: "*.js", path: "src/" }, "src/c.js"],
  [{ pattern: "none/*" }, "[no files]"],
  [{ pattern: "*", path: "none" }, expect.stringMatching(/^FAILED .*No such file/)],
])("glob %j", async (input, expected) => {
  expect(await equip(tree).call("glob", input)).toEqual(expected);
});

test("bash takes a timeout up to the shell's limit, restarts, and keeps long output", async () => {
  const { call } = equip({}, { limits: { timeoutMs: 2000 } }, { maxOutputLength: 2000 });
  expect(await call("bash", { command: "x=1; echo a; sleep 9", description: "Wait", timeout: 20 })).toMatch(
    /^FAILED a\n.*\(20\).*\n\[exit status 124\]$/,
  );
  expect(await call("bash", { command: "echo $x", timeout: 1e12 })).toBe("1\n");
  expect(await call("bash", { restart: true })).toBe("The shell has been restarted.");
  expect(await call("bash", { command: "echo $x." })).toBe(".\n");
  expect(await call("bash", {})).toMatch(/^FAILED .*`command` is required/);
  const cut = await call("bash", { command: "seq 9999" });
  expect(cut.length).toBeLessThanOrEqual(2000);
  expect(await call("bash", { command: `wc -l <${/whole is in (\S+)/.exec(cut)[1]}` })).toBe("9999\n");
  const short = equip({}, { limits: { timeoutMs: 20 } });
  expect(await short.call("bash", { command: "sleep 9", timeout: 1e6 })).toContain("(20)");
});

test("what is cut keeps a start and an end that fit, in whole characters", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "é", "😀", "\n"), maxLength: 60, size: "max" });
  const size = fc.integer({ min: 2, max: 50 });
  const property = fc.property(text, fc.record({ characters: size, lines: size, bytes: size }), (whole, room) => {
    const [head, tail = ""] = cutMiddle(whole, room).split(/\n?\[… cut.*\n/);
    expect(whole.startsWith(head) && whole.endsWith(tail) && (head + tail).isWellFormed()).toBe(true);
    expect((head + tail).length).toBeLessThanOrEqual(room.characters);
    expect(Buffer.byteLength(head + tail)).toBeLessThanOrEqual(room.bytes);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
