import { existsSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { confined, testWith } from "./confined.ts";

testWith("node", "npm")("node and npm", async () => {
  const { output } = confined({
    "package.json": JSON.stringify({ scripts: { greet: "node greet.js" } }),
    "greet.js": "console.log(process.env.WORD, process.argv.slice(2), require('fs').readFileSync(0, 'utf8'))",
    "a.test.js": "const test = require('node:test'); test('good', () => {}); test('bad', () => { throw 1 })",
  });
  const greeting = { env: { WORD: "hi" }, args: ["--eval", "a b"] };
  expect(await output("Node", { script: "greet.js", input: "in", ...greeting })).toBe("hi [ '--eval', 'a b' ] in\n");
  expect(await output("Node", { code: "process.exit(process.argv[1].length)", args: ["-p;"] }, 3)).toBe("");
  expect(await output("NodeTest", { name: "good", files: ["a.test.js"] })).toMatch(/pass 1\b/);
  expect(await output("NpmRun", { script: "greet", ...greeting })).toContain("hi [ '--eval', 'a b' ]");
});

testWith("python3", "pytest")("python and pytest", async () => {
  const { output, call } = confined({
    "test_a.py": "def test_good(): pass\ndef test_bad(): assert 1 == 2\n",
    "data.json": '{"a":1}',
  });
  expect(await output("Python", { code: "import sys; print(sys.argv[1:], input())", args: ["-h"], input: "in" })).toBe(
    "['-h'] in\n",
  );
  expect(await output("Pytest", { quiet: true, traceback: "line" }, 1)).toContain("1 failed, 1 passed");
  const steps = [
    { tool: "Cat", input: { paths: ["data.json"] } },
    { tool: "PythonModule", input: { module: "json.tool" } },
    { tool: "Grep", input: { pattern: "a" } },
  ];
  expect((await call("RunChain", { join: "pipe", steps })).stdout).toBe('    "a": 1\n');
});

testWith("cargo")("cargo", async () => {
  const { output, root } = confined({
    "Cargo.toml": '[package]\nname = "demo"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/main.rs":
      'fn main() { println!("{:?}", std::env::args().nth(1)) }\n#[test] fn good() {}\n#[test] fn bad() { panic!() }\n',
  });
  expect(await output("CargoRun", { args: ["--help"] })).toContain('Some("--help")');
  expect(await output("CargoTest", { filter: "good" })).toContain("1 passed; 0 failed");
  expect(await output("CargoTree")).toBe(`demo v0.1.0 (${root})\n`);
  expect(readFileSync(`${root}/Cargo.lock`, "utf8")).toContain("demo");
  await output("CargoClean");
  expect(existsSync(`${root}/target`)).toBe(false);
});
