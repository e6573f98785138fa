import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { jsCommands } from "@x/js";
import { createShell } from "@x/shell";
import { afterAll, expect, onTestFinished, test } from "vitest";

const scratch = mkdtempSync(join(tmpdir(), "nacre-js-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const shellWith = (settings = {}, options = {}) => createShell({ commands: jsCommands(options), ...settings });

const files = {
  "lib/a.cjs": "exports.a = 1; exports.name = require('path').basename(__filename);",
  "lib/b.mjs": "export let n = 0; export const bump = () => n++; export default 'b';",
  "lib/bad.mjs": "throw new Error('bad');",
  "lib/data.json": '\ufeff{"k": [1]}',
  "node_modules/dual/package.json": '{"exports": {".": {"import": "./i.mjs", "require": "./r.js"}, "./x/*": "./*.js"}}',
  "node_modules/dual/i.mjs": "export default 'imported';",
  "node_modules/dual/r.js": "module.exports = 'required';",
};

const programs = {
  "console.js": `
    console.log("%s %d%%", "a", 1, { a: [1, { b: new Map([[1, new Set("é")]]) }] }, [, null], 1n, Buffer.from("hé"));
    console.table([{ a: 1, b: "x" }, { a: 22 }]); console.group("g"); console.log("a\\nb"); console.groupEnd();
    console.log(["b", "A", "a", "é", "_z", "B", "1"].sort((a, b) => a.localeCompare(b)), (1234567.891).toLocaleString());
    console.log(Buffer.from("??>>").toString("base64url"), structuredClone({ d: new Date(0) }), process.argv.slice(2));
    const depth = (n) => (n ? 1 + depth(n - 1) : 0); console.log(depth(8000));`,
  "order.js": `
    setTimeout(() => console.log("later"), 60); const t = setInterval(() => { console.log("once"); clearInterval(t); }, 1);
    Promise.resolve().then(() => console.log("promise")); process.nextTick(() => console.log("tick"));
    setTimeout(() => {}, 1e6).unref(); process.on("exit", (code) => console.log("exit", code)); process.exitCode = 4;`,
  "promises.js": `
    const failed = Promise.reject(3), keys = new Map([["a", 1], ["b", 2]]).keys(); failed.catch(() => {});
    console.log(Promise.resolve({ a: [1] }), failed, new Promise(() => {}), [[[Promise.resolve(1)]]], Promise.resolve("x".repeat(70)));
    console.log(keys, new Set([1]).values(), keys.next(), [...keys]);`,
  "copy.js": `
    const fs = require("fs"), path = require("path"), list = (d) => fs.readdirSync(d, { recursive: true }).sort();
    fs.mkdirSync("s/in", { recursive: true }); fs.writeFileSync("s/run", "new", { mode: 0o755 }); fs.symlinkSync("run", "s/l");
    fs.writeFileSync("old", "old"); fs.copyFileSync("s/run", "old"); console.log(fs.statSync("old").mode);
    fs.mkdirSync("t"); fs.writeFileSync("mine", "mine"); fs.symlinkSync("../mine", "t/run"); fs.cpSync("s", "t", { recursive: true });
    console.log(fs.readFileSync("mine", "utf8"), path.relative(".", fs.readlinkSync("t/l")));
    try { fs.cpSync("s", "s/in/s", { recursive: true }); } catch (error) { console.log(error.code); }
    fs.cpSync("./s", "u", { recursive: true, filter: (from) => from.match(/^(.\\/s|s\\/run)$/) }); console.log(list("u"));
    fs.promises.cp("s", "v", { recursive: true, filter: async (from) => from !== "s/run" }).then(() => {
      console.log(list("v")); fs.read(fs.openSync("mine"), Buffer.alloc(2), 0, 2, 0, console.log);
    });`,
  "opened.js": `
    const fs = require("fs"); fs.writeFileSync("stale", "stale"); fs.createWriteStream("stale");
    const out = fs.createWriteStream("out").on("open", () => out.end("text", () => {
      console.log(fs.readFileSync("stale", "utf8"), fs.readFileSync("out", "utf8"));
      fs.createReadStream("none").on("error", (error) => console.log(error.code));
    }));`,
  "unended.js": `
    const child = require("child_process").spawn("head", ["-n1"]);
    child.stdout.pipe(process.stdout); child.stdin.write("first\\nsecond\\n");`,
  "exit.js": "try { process.exit(3); } catch { console.log('caught'); } finally { console.log('finally'); }",
  "rejection.js": "Promise.reject(new Error('no')); setTimeout(() => console.log('late'), 1);",
  "files.js": `
    const fs = require("fs"); fs.mkdirSync("d/e", { recursive: true }); fs.writeFileSync("d/e/f", "héllo");
    fs.appendFileSync("d/e/f", Buffer.from([10])); fs.symlinkSync("e/f", "d/l"); fs.cpSync("d/e", "d/c", { recursive: true });
    console.log(fs.readdirSync("d", { recursive: true }).sort(), fs.statSync("d/l").size, fs.lstatSync("d/l").isFile());
    const fd = fs.openSync("d/l", "r+"); fs.writeSync(fd, "J", 0); const b = Buffer.alloc(3); fs.readSync(fd, b); console.log(b);
    fs.writeFileSync("d/big", Buffer.alloc(5e6)); console.log(fs.readSync(fs.openSync("d/big"), Buffer.alloc(6e6)));
    for (const f of [() => fs.readFileSync("none"), () => fs.mkdirSync("d"), () => fs.rmdirSync("d"), () => fs.renameSync("x", "y")])
      try { f(); } catch (e) { console.log(e.code, e.message); }
    fs.readFile("d/l", "utf8", async (error, text) => {
      await require("stream/promises").pipeline(fs.createReadStream("d/l"), fs.createWriteStream("d/copy"));
      console.log(error, text, await fs.promises.readFile("d/copy", "utf8"));
      await fs.promises.rm("d", { recursive: true }); console.log(fs.existsSync("d"));
    });`,
  "modules.mjs": `
    import { a, name } from "./lib/a.cjs"; import b, { n, bump } from "./lib/b.mjs"; import dual from "dual";
    import { createRequire } from "node:module"; import { basename } from "node:path"; import assert from "assert/strict";
    const require = createRequire(import.meta.url); bump();
    console.log(a, name, b, n, dual, require("dual"), require("dual/x/r"), require("./lib/data.json"), basename(import.meta.url));
    await import("./lib/bad.mjs").catch((e) => console.log(e.message)); await import("./none.js").catch((e) => console.log(e.code));
    try { assert.deepEqual([1], ["1"]); } catch (e) { console.log(e.code); }`,
  "input.js": `(async () => {
    for await (const line of require("readline").createInterface({ input: process.stdin })) console.log([line]); })();`,
  "children.js": `
    const cp = require("child_process"); console.log(cp.execSync("tr a-z A-Z", { input: "up", encoding: "utf8" }));
    console.log(cp.spawnSync("ls", { cwd: "lib" }).stdout.toString(), cp.spawnSync("no-such").error.code);
    try { cp.execSync("echo $A; exit 3", { env: { A: 1 } }); } catch (e) { console.log(e.status, String(e.stdout)); }
    console.log(cp.spawnSync("sleep", ["9"], { timeout: 10 }).error.code);
    require("util").promisify(cp.exec)("echo a; echo b >&2").then(console.log).then(() => {
      const child = cp.spawn("cat"); child.stdout.on("data", (d) => console.log(String(d))); child.on("close", console.log); child.stdin.end("in");
    });`,
  "locales.js": `
    process.env.TZ = "Europe/Paris"; const d = new Date(Date.UTC(2024, 6, 1, 22, 30)), tell = (f) => { try { return f(); } catch (e) { return e.name; } };
    console.log(d.getHours(), d.getTimezoneOffset(), String(d), new Date(2024, 0, 1).toISOString(), new Date("2024-10-27T02:30").getTime());
    console.log(d.toLocaleString(), d.toLocaleDateString("de", { dateStyle: "full" }), d.toLocaleTimeString("en-GB", { timeZone: "Asia/Tokyo" }));
    console.log([1, 2, 3].map((hour) => [new Date(2024, 2, 31, hour, 30).getTime(), new Date(2024, 2, 31, 12).setHours(hour)]), new (class extends Date {})(0) instanceof Date, d.constructor === Date);
    process.env.TZ = "JST-9"; console.log(d.getHours(), d.toLocaleString());
    console.log([1234.5, -0, NaN, 10n ** 21n].map(new Intl.NumberFormat("de", { style: "currency", currency: "EUR" }).format), [1e3, d].toLocaleString());
    console.log(["a10", "Z", "a9", "ä"].sort(Intl.Collator("sv", { numeric: true }).compare), "a".localeCompare("A", "en", { sensitivity: "base" }), "i".toLocaleUpperCase("tr"));
    console.log(new Intl.RelativeTimeFormat().format(-2, "day"), new Intl.ListFormat().format(new Set("abc")), new Intl.PluralRules().select(1), [...new Intl.Segmenter().segment("é👍🏽")].length);
    console.log(new Intl.DateTimeFormat().formatToParts(0), tell(() => new Intl.NumberFormat("no such")), tell(() => (1).toLocaleString("en", { style: "currency" })));`,
  "conversions.js": `
    const tell = (f) => { try { return f(); } catch (e) { return e.name; } }, text = (value) => ({ toString: () => value }), bytes = Buffer.from("abc");
    console.log(new Intl.NumberFormat().format(text("1234.5")), new Intl.DateTimeFormat("en", { timeZone: "UTC" }).format({ valueOf: () => 0 }), new Intl.Collator().compare(text("b"), text("a")));
    console.log(tell(() => (1.5).toLocaleString("en", { maximumFractionDigits: NaN })), (1e6).toLocaleString("en", Object.create({ useGrouping: false })), Float64Array.of(1234.5).toLocaleString("de"));
    console.log(Intl.supportedValuesOf("timeZone").length, Intl.getCanonicalLocales("EN-us"), new Intl.Segmenter("en", { granularity: "word" }).segment("a bc").containing(3), Date().endsWith(")"));
    console.log([undefined, 1, -1, 9].map((from) => [bytes.indexOf("", from), bytes.lastIndexOf("", from)]), bytes.includes(Uint8Array.of(98)), bytes.equals(Uint8Array.of(97, 98, 99)), bytes.copy(new Uint8Array(2)));
    const { isUtf8, isAscii, atob } = require("buffer"); console.log([[97], [195, 169], [240, 159, 146]].map((list) => [isUtf8(Buffer.from(list)), isAscii(Buffer.from(list))]), atob("YQ"), tell(() => new TextDecoder("latin1").decode("a")));`,
  "encodings.js": `
    const tell = (f) => { try { return f(); } catch (e) { return e.code; } }, decoder = new TextDecoder("sjis");
    console.log(decoder.encoding, decoder.decode(Uint8Array.of(0x82), { stream: true }) + decoder.decode(Uint8Array.of(0xa0)), new TextDecoder("UTF-16").decode(Uint16Array.of(0xfeff, 233).buffer));
    console.log(tell(() => new TextDecoder("none")), tell(() => new TextDecoder("utf-16le", { fatal: true }).decode(Uint8Array.of(0))), tell(() => Buffer.from("a", "none")));
    for (const encoding of ["utf8", "UTF-8", "utf16le", "latin1", "ascii", "hex", "base64", "base64url"])
      for (const text of ["", "YWJj", "YQ==YQ", "a-_ b\\n", "1ag2", "é€😀\\0"]) {
        const short = Buffer.alloc(5), bytes = Buffer.from(text, encoding);
        console.log(bytes, Buffer.byteLength(text, encoding), short.write(text, 1, encoding), short, JSON.stringify(Buffer.from(text).toString(encoding, 1)));
        if (bytes.length > 0) console.log(Buffer.alloc(4, text, encoding), Buffer.concat([Buffer.alloc(2), bytes]).indexOf(text, 2, encoding));
      }
    console.log(Buffer.isEncoding("base64url"), Buffer.isEncoding(), Buffer.from("abc").toString("utf8", -1, -1), Buffer.from("\\ud800"));`,
  "arguments.js": `
    const { parseArgs } = require("util"), options = { x: { type: "string", short: "x" }, n: { type: "boolean", default: true } };
    console.log(parseArgs({ options }), parseArgs({ args: ["-ab", "c"], strict: false, tokens: true }));
    try { parseArgs({ args: ["--no"] }); } catch (e) { console.log(e.name, e.code, e.message); }`,
  "web.js": `
    const url = new URL("../b?x=1#h", "https://a.example/c/d"); url.searchParams.append("y z", "é&"); url.port = 81;
    console.log(url.href, [...url.searchParams], require("crypto").createHash("sha256").update("a").digest("hex"));`,
};

test.each(Object.entries(programs))("%s gives what Node gives", async (name, code) => {
  const tree = { ...files, [name]: code };
  for (const [path, text] of Object.entries(tree)) {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), text);
  }
  const input = "one\r\ntwo\nthree";
  const env = { PATH: process.env.PATH, LANG: "en_US.UTF-8" };
  const real = spawnSync(process.execPath, [name, "-x", "y"], { cwd: scratch, input, env, encoding: "utf8" });
  const inHome = Object.fromEntries(Object.entries(tree).map(([path, text]) => [`/home/user/${path}`, text]));
  const ours = await shellWith({ files: inHome }).run(`node ${name} -x y`, { stdin: input });
  expect([ours.stdout, ours.exitCode, Boolean(ours.stderr)], ours.stderr).toEqual([
    real.stdout,
    real.status,
    Boolean(real.stderr),
  ]);
});

test.each([
  [
    "echo 'export enum E { A = 7 }' >e.ts; echo 'import { E } from \"./e.js\"; console.log(E.A as number)' >m.ts; node m.ts",
    "7\n",
    0,
  ],
  ["echo 'export const x = 1' >m.js; node -p 'require(\"./m\").x'", "1\n", 0],
  ['js-exec -c \'fs.writeFileSync("f", await Promise.resolve("a"))\'; cat f', "a", 0],
  ["echo 'console.log(process.env.A)' | A=1 node", "1\n", 0],
  ["TZ=Asia/Tokyo LANG=de_DE.UTF-8 node -p 'new Date(0).toLocaleString()'", "1.1.1970, 09:00:00\n", 0],
  ["TZ=IST-5:30 node -p 'new Date(0).toTimeString()'", "05:30:00 GMT+0530 (GMT+05:30)\n", 0],
  [`node -p 'new Intl.Segmenter().segment("a".repeat(2e6))' 2>&1 | grep -c 'take at most'`, "1\n", 0],
  [`node -p 'JSON.stringify = () => \`["hex", { "length": 2 }]\`; Buffer.of(1).toString("hex")'`, "", 1],
  ["node -p 'util.parseArgs({ strict: false }).positionals[0]' a", "a\n", 0],
  ["node -e 'for (;;) console.log(1)' | head -1; exit ${PIPESTATUS[0]}", "1\n", 141],
  ["echo 'let x = ;' >s.js; node --check s.js", "", 1],
  ["node -e 'await new Promise(() => {})'", "", 13],
  ["node -e 'console.log(1)' >/dev/full", "", 1],
  ["node -e 'globalThis.x = Array.prototype.x = 1'; node -p 'typeof x + [].x'", "undefinedundefined\n", 0],
  ["for i in 1 2; do node -p 'Math.random()'; done | uniq | wc -l", "2\n", 0],
])("%s", async (script, stdout, exitCode) => {
  expect(await shellWith().run(script)).toMatchObject({ stdout, exitCode });
});

test("a script has the bootstrap and the tools, which the permit governs", async () => {
  const invokeTool = async (path, { a }) => (a ? { path, a } : Promise.reject(new Error("needs a")));
  const permit = { default: "allow", rules: [{ action: "deny", match: { kind: "cmd-name", name: "secret" } }] };
  const shell = shellWith({ permit }, { bootstrap: "const one = 1;", invokeTool });
  const code = `for (const call of [tools.math.add({ a: one }), tools.math.add({}), tools.secret.get({ a: 1 })].map((p) => p.catch(String)))
    console.log(await call)`;
  const { stdout, denials } = await shell.run('js-exec -c "$1"', { args: [code] });
  expect(stdout).toMatch(/^\{ path: 'math.add', a: 1 \}\nError: needs a\nError: Permission denied/);
  expect(denials).toHaveLength(1);
});

test("fetch keeps to the allow-list", async () => {
  const server = createServer((request, response) => request.pipe(response));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const network = { allow: [{ prefix: `${origin}/open/`, methods: ["POST"] }] };
  const code = `const post = (path) => fetch("${origin}" + path, { method: "POST", body: "[1]" });
    console.log(await (await post("/open/a")).json(), await post("/shut").catch((e) => e.name))`;
  const run = (settings) => shellWith(settings).run('node -e "$1"', { args: [code] });
  expect(await run({ network })).toMatchObject({ stdout: "[ 1 ] TypeError\n", stderr: "" });
  expect((await run({})).stderr).toContain("the network is disabled");
});

test("neither a file of the host nor a denied path can be read", async () => {
  const hostFile = join(scratch, "host.json");
  writeFileSync(hostFile, '"hidden"');
  const permit = {
    default: "allow",
    rules: [{ action: "deny", match: { kind: "path", access: "read", glob: "/secret.json" } }],
  };
  const code = `for (const path of process.argv.slice(1)) for (const read of [fs.readFileSync, require])
    try { console.log(read(path)); } catch (e) { console.log(e.code); }`;
  const shell = shellWith({ permit, files: { "/secret.json": '"hidden"' } });
  const { stdout } = await shell.run('node -e "$@"', { args: [code, hostFile, "/secret.json"] });
  expect(stdout).toBe("ENOENT\nMODULE_NOT_FOUND\nEACCES\nEACCES\n");
});

test("the host's timers tick while a script spins, and what it printed is kept", async () => {
  const stop = new AbortController();
  const onStdout = () => void setTimeout(() => stop.abort(), 20);
  const result = await shellWith().run("node -e 'console.log(1); for (;;);'", { signal: stop.signal, onStdout });
  expect(result.exitCode).toBe(130);
});

test("the deadline stops a script, and the next one runs", async () => {
  const result = await shellWith({ limits: { timeoutMs: 1500 } }).run(`node -e '/(a+)+b/.test("a".repeat(99))'`);
  expect(result).toMatchObject({ exitCode: 124, limit: "timeoutMs" });
  expect((await shellWith().run("node -p 1")).stdout).toBe("1\n");
});

test.each(["new Uint8Array(1e7)", "{ a }"])("the memory cap stops a script that hoards %s", async (item) => {
  const code = `(async () => { const a = []; for (;;) try { a.push(${item}); } catch {} })()`;
  const result = await shellWith({}, { memoryBytes: 2 ** 24 }).run('node -e "$1"; echo on', { args: [code] });
  expect(result).toMatchObject({ stdout: "", exitCode: 125, limit: "maxMemoryBytes" });
});

test("the formatters that a script has finished with do not pile up in the host", () => {
  const script = `node -e "for (let i = 0; i < $1; i++) Intl.DateTimeFormat('en-x-' + i, { dateStyle: 'full' })"`;
  const code = `import { jsCommands } from "@x/js"; import { createShell } from "@x/shell";
    const peakAfter = async (count) => {
      const { exitCode } = await createShell({ commands: jsCommands() }).run(${JSON.stringify(script)}, { args: [count] });
      return exitCode === 0 ? process.resourceUsage().maxRSS / 1024 : NaN;
    };
    console.log(-(await peakAfter("1")) + (await peakAfter("6000")));`;
  const settings = { cwd: import.meta.dirname, encoding: "utf8" };
  const { stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", code], settings);
  expect(Number.parseFloat(stdout)).toBeLessThan(50);
});

test("nothing keeps Node alive after a run", () => {
  const code = `import { jsCommands } from "@x/js"; import { createShell } from "@x/shell";
    console.log((await createShell({ commands: jsCommands() }).run("node -e 'for (;;);' & node -p 1")).stdout);`;
  const settings = { cwd: import.meta.dirname, encoding: "utf8", timeout: 25_000 };
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", code], settings)).toMatchObject({
    stdout: "1\n\n",
    status: 0,
  });
});
