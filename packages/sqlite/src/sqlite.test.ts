import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DiskFileSystem } from "@x/host-node";
import { SystemError } from "@x/kernel";
import { createShell } from "@x/shell";
import { sqliteCommands } from "@x/sqlite";
import { afterAll, describe, expect, test } from "vitest";

const scratch = mkdtempSync(join(tmpdir(), "nacre-sqlite-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const shellWith = (settings = {}, options = {}) => createShell({ commands: sqliteCommands(options), ...settings });
const newDirectory = () => mkdtempSync(join(scratch, "case-"));
const endless = "with recursive n(i) as (select 1 union all select i + 1 from n)";

// Later versions draw tables differently.
const realVersion = spawnSync("sqlite3", ["-version"], { encoding: "utf8" }).stdout;
const hasOracle = /^3\.4[0-2]\./.test(realVersion) || process.env.CI;

const sample = `sqlite3 db "create table t(id integer primary key autoincrement, name text, \\"the value\\");
  insert into t(name, \\"the value\\") values ('Zoë', 1.5), ('a \\"b\\", <c>', null), ('two' || char(10) || 'li''nes', 9007199254740993),
    ('', x'41'), ('a' || char(9) || printf('%.70c', 'x'), 2.0);
  create index by_name on t(name); create view v as select id, name from t; create table \\"order\\"(a unique, b as (a + 1))"\n`;
const modes = "ascii box column csv html json line list markdown quote table tabs";

describe.skipIf(!hasOracle)("beside the real program (needs sqlite3 3.40)", () => {
  test.each(
    Object.entries({
      "modes by option": `for m in ${modes}; do sqlite3 -$m db 'select * from t' '.headers on' 'select * from t' 'select 1 where 0'; done`,
      "modes by command": `for m in ${modes} 'insert x'; do echo ".mode $m"; echo 'select * from t;'; done | sqlite3 -nullvalue '~' db`,
      "widths and separators": `sqlite3 db '.mode column' '.width -4 3' 'select * from v'; sqlite3 -separator -- -newline ';' -header db 'select * from v'`,
      schema: `sqlite3 db .tables .schema '.schema t' .indexes '.tab o%' 'create temp table z(a)' .tables`,
      dump: `sqlite3 db 'insert into "order" values (1)' .dump '.dump t' '.dump --data-only'; sqlite3 db .dump | sqlite3 copy; sqlite3 copy .dump`,
      import: String.raw`printf '\xef\xbb\xbfa,b c,d,e,f\r\n1,"x,""y""\nz",,4,5\r\n2,3\n\n4,5,6,7,8,9\n"q"x",,,,last' >in.csv
        sqlite3 db '.mode csv' '.import in.csv n' '.import --skip 1 in.csv n' '.schema n' 'select * from n'
        printf '1\tx\n1\ty\n' | sqlite3 db 'create table u(a unique, b)' '.mode tabs' '.import /dev/stdin u'; sqlite3 db 'select * from u'
        echo a,b,A, | sqlite3 db '.import --csv /dev/stdin r' '.schema r'`,
      scripts: String.raw`printf -- '-- note\nselect 1,\n 2; select 3;\n.print "a\\tb" c\nselect nope from t;\n/* a;\n*/\ninsert into t(id) values (1);\n.once out\nselect 4;\nselect 5' >s.sql
        sqlite3 db <s.sql; echo $?; cat out; sqlite3 -bail db <s.sql; echo $?; sqlite3 db '.read s.sql' 'select 6'; echo $?; sqlite3 -echo -cmd '.changes on' db <<<'delete from t;'`,
      errors: `for q in 'select * from none' 'selec 1' 'insert into t(id) values (1)' '.read none' '.exit 3'; do sqlite3 db "$q" 'select 1'; echo $?; done
        sqlite3 -readonly db 'delete from t'; echo $?; seq 999 >text; sqlite3 text 'select * from t'; echo $?`,
      values: `sqlite3 db 'select 0.1 + 0.2, 1e100, "quoted", 1 / 3.0, sum(value), "ab" regexp "^a" from generate_series(1, 9, 2)' 'pragma page_size' "select writefile('f', 'hi'), readfile('f')"`,
      parameters: `sqlite3 -quote db 'select :a' '.parameter set :a 9007199254740992+1' \\
        ".param set @long \\"it's\\"" ".param set ?3 \\"x'00ff'\\"" '.param set $r 1.5' '.param list' 'select :a, @long, ?, $r, :none' '.param unset :a' 'select :a' '.param clear' '.param list'`,
      "local time": `for z in Asia/Tokyo America/New_York; do TZ=$z sqlite3 db "select datetime(1720000000, 'unixepoch', 'localtime'), datetime('2024-01-01', 'utc')"; done`,
      transactions: `sqlite3 db 'begin; delete from t'; sqlite3 db 'pragma cache_size = 1; begin; insert into t(name) select randomblob(999) from generate_series(1, 999); rollback' \
        '.backup b' "attach 'other' as o; create table o.x as select 7; vacuum into 'c'" 'delete from t; vacuum'; for f in db b c; do sqlite3 $f 'select count(*) from t'; done; sqlite3 other 'select * from x'; ls`,
    }),
  )("%s", async (_, script) => {
    const real = spawnSync("bash", ["--norc", "-c", sample + script], {
      cwd: newDirectory(),
      encoding: "utf8",
      env: { PATH: process.env.PATH },
    });
    const { stdout, stderr, exitCode } = await shellWith().run(sample + script);
    expect({ stdout, stderr, exitCode }).toEqual({ stdout: real.stdout, stderr: real.stderr, exitCode: real.status });
  });

  test("each opens what the other wrote, and a write-ahead log stays chosen", async () => {
    const root = newDirectory();
    const real = (sql) => execFileSync("sqlite3", ["db", sql], { cwd: root, encoding: "utf8" });
    real("pragma journal_mode = wal; create table t(a); insert into t values (1)");
    const shell = shellWith({ fs: new DiskFileSystem(root, { writable: true }), cwd: "/" });
    expect(await shell.run("sqlite3 db 'insert into t select value from generate_series(2, 50000)'")).toMatchObject({
      stderr: "",
    });
    expect(real("pragma integrity_check; pragma journal_mode; select count(*) from t")).toBe("ok\nwal\n50000\n");
  });

  test.each([1, 2, 3])("a commit whose write %i fails, and every one after, is undone", async (failing) => {
    const root = newDirectory();
    const real = (sql) => execFileSync("sqlite3", ["db", sql], { cwd: root, encoding: "utf8" });
    real("create table t as select value from generate_series(1, 5000)");
    const fs = new DiskFileSystem(root, { writable: true });
    const open = fs.open.bind(fs);
    let writes = 0;
    fs.open = function* (...args) {
      const handle = yield* open(...args);
      const write = handle.write.bind(handle);
      handle.write = (...rest) => {
        if (++writes >= failing) throw new SystemError("ENOSPC");
        return write(...rest);
      };
      return handle;
    };
    const result = await shellWith({ fs, cwd: "/" }).run(
      "sqlite3 db 'update t set value = 0 where rowid in (1, 5000)'",
    );
    expect(result).toMatchObject({ exitCode: 10, stderr: expect.stringContaining("No space left") });
    const copy = Object.fromEntries(
      readdirSync(root)
        .filter((name) => name.startsWith("db"))
        .map((name) => [`/home/user/${name}`, readFileSync(join(root, name))]),
    );
    const check = "pragma integrity_check; select min(value) from t";
    expect((await shellWith({ files: copy }).run(`sqlite3 db '${check}'; ls`)).stdout).toBe("ok\n1\ndb\n");
    expect(real(check)).toBe("ok\n1\n");
  });
});

test("a transaction that is stopped, or finds no room, leaves the file as it was", async () => {
  const shell = shellWith({ limits: { maxFileSystemBytes: 2 ** 20 } });
  const before = await shell.run("sqlite3 db 'create table t(a)'; cksum db");
  expect((await shell.run("sqlite3 db 'insert into t values (zeroblob(2e6))'")).exitCode).not.toBe(0);
  expect((await shell.run("cksum db")).stdout).toBe(before.stdout);
  await shell.run(`timeout 0.3 sqlite3 db 'pragma cache_size = 1; ${endless} insert into t select i from n'`);
  expect((await shell.run("cksum db")).stdout).toBe(before.stdout);
});

test("writers take turns", async () => {
  const script = `sqlite3 db 'create table t(a)'
    for i in 1 2 3; do yes 'insert into t values (1);' | head -20 | sqlite3 db & done; wait; sqlite3 db 'select count(*) from t'`;
  expect(await shellWith().run(script)).toMatchObject({ stdout: "60\n", stderr: "" });
});

test("a real survives a dump and JSON", async () => {
  const { stdout } = await shellWith().run(
    "sqlite3 -json :memory: 'create table t as select 0.1 + 0.2 a, 1e-7 b' 'select * from t' '.dump --data-only'",
  );
  expect(stdout).toBe('[{"a":0.30000000000000004,"b":1.0e-07}]\nINSERT INTO t VALUES(0.30000000000000004,1.0e-07);\n');
});

test("neither a file of the host nor a denied path can be read, and a query needs no right to write", async () => {
  const hostFile = join(scratch, "host.sql");
  writeFileSync(hostFile, "select 'hidden';");
  const deny = (access, glob) => ({ action: "deny", match: { kind: "path", access, glob } });
  const permit = { default: "allow", rules: [deny("read", "/secret"), deny("write", "/empty")] };
  const shell = shellWith({ permit, files: { "/secret": "select 'hidden';", "/empty": "" } });
  const script = `for q in ".read $1" ".import $1 t" "select cast(readfile('$1') as text) where length(readfile('$1'))" "attach 'file:$1?mode=ro' as a"
    do sqlite3 :memory: "$q"; done`;
  const [host, denied] = [
    await shell.run(script, { args: [hostFile] }),
    await shell.run(script, { args: ["/secret"] }),
  ];
  expect([host.stdout, host.stderr.match(/cannot open|unable to open/g).length]).toEqual(["", 3]);
  expect([denied.stdout, denied.denials.length]).toEqual(["", 4]);
  expect(await shell.run("sqlite3 /empty 'select count(*) from sqlite_schema'")).toMatchObject({
    stdout: "0\n",
    denials: [],
  });
  expect((await shell.run("sqlite3 /empty 'create table t(a)'")).stderr).toContain(
    "readonly database: Permission denied",
  );
});

test("the host's timers tick during a runaway query, and the deadline stops it", async () => {
  const runaway = `sqlite3 :memory: 'select 1' '${endless} select count(*) from n'`;
  const stop = new AbortController();
  const onStdout = () => void setTimeout(() => stop.abort(), 20);
  expect((await shellWith().run(runaway, { signal: stop.signal, onStdout })).exitCode).toBe(130);
  expect(await shellWith({ limits: { timeoutMs: 700 } }).run(runaway)).toMatchObject({
    exitCode: 124,
    limit: "timeoutMs",
  });
});

test.each([
  [":memory:", "create table t as"],
  ["db", "create table t as"],
  ["-box :memory:", ""],
])("the memory cap stops sqlite3 %s", async (args, start) => {
  const script = `sqlite3 ${args} '${start} ${endless} select hex(zeroblob(9999)) from n'`;
  expect(await shellWith({}, { memoryBytes: 2 ** 25 }).run(script)).toMatchObject({
    exitCode: 125,
    limit: "maxMemoryBytes",
  });
});

test("the host survives a stop at any moment of the thread's start", () => {
  const code = `import { sqliteCommands } from "@x/sqlite"; import { createShell } from "@x/shell";
    const shell = createShell({ commands: sqliteCommands() });
    const query = (seconds) => shell.run("timeout $1 sqlite3 :memory: 'select 1'", { args: [seconds.toFixed(4)] });
    let result;
    for (let seconds = 0.01; (result = await query(seconds)).exitCode === 124; ) seconds *= 1.04;
    console.log(result.stdout);`;
  const settings = { cwd: import.meta.dirname, encoding: "utf8" };
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", code], settings)).toBe("1\n\n");
});

test("nothing keeps Node alive after a run", () => {
  const code = `import { sqliteCommands } from "@x/sqlite"; import { createShell } from "@x/shell";
    console.log((await createShell({ commands: sqliteCommands() }).run("sqlite3 db 'select 1'")).stdout);`;
  const settings = { cwd: import.meta.dirname, encoding: "utf8", timeout: 25_000 };
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", code], settings)).toMatchObject({
    stdout: "1\n\n",
    status: 0,
  });
});
