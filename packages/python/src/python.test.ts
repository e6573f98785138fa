import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findSandbox } from "@x/host-node";
import { pythonCommands } from "@x/python";
import { createShell } from "@x/shell";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";

const scratch = mkdtempSync(join(tmpdir(), "nacre-python-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const shellWith = (settings = {}, options = {}) =>
  createShell({ commands: pythonCommands({ memoryBytes: 2 ** 27, ...options }), ...settings });
const run = (code, settings = {}, ...args) => shellWith(settings).run('python3 -c "$@"', { args: [code, ...args] });
const ready = ((await findSandbox()).available && spawnSync("python3", ["-V"]).status === 0) || process.env.CI;

const tour = String.raw`
import asyncio, atexit, os, pathlib, shutil, sqlite3, statistics, subprocess as sp, sys, tempfile
print(sys.argv, __name__, statistics.mine, os.environ["A"], input(), sys.stdin.buffer.read())
os.makedirs("d/e"); pathlib.Path("d/e/f").write_text("héllo\n"); os.symlink("e/f", "d/l"); shutil.copytree("d/e", "d/c")
with open("d/l", "a") as f: f.write("more")
with open("d/l", "r+b") as f: f.seek(1); f.write(b"E"); f.truncate(4); f.seek(0); print(f.read())
os.utime("d/l", (5, 7)); os.chmod("d/l", 0o600); s = os.stat("d/l"); print(s.st_mtime, oct(s.st_mode), os.readlink("d/l"))
print(sorted((top, sorted(ds), sorted(fs)) for top, ds, fs in os.walk("d")))
for step in (lambda: open("none"), lambda: open("d/l", "x"), lambda: open("d"), lambda: os.listdir("d/l"), lambda: sp.run(["no-such"]), lambda: sp.run(["sleep", "9"], timeout=0.01)):
    try: step()
    except Exception as error: print(type(error).__name__)
os.chdir("d"); os.rename("c", "k"); print(sp.check_output("ls; echo err >&2; tr a-z A-Z", shell=True, input="up", text=True, stderr=sp.STDOUT)); os.chdir("..")
shutil.rmtree("d"); sys.stdout.flush(); print(os.system("ls -d d 2>/dev/null || exit 3"))
with tempfile.TemporaryFile() as f: f.write(b"t"); f.seek(0); print(f.read())
db = sqlite3.connect("db"); db.execute("create table t as select 1"); print(db.execute("select * from t").fetchall())
async def later(n): await asyncio.sleep(n / 100); return n
async def both(): return await asyncio.gather(later(2), later(1))
print(asyncio.run(both()))
def deep(n): return deep(n + 1)
try: deep(0)
except RecursionError: print("deep")
atexit.register(print, "at exit"); left_open = open("left", "w"); left_open.write("kept\n")
sys.exit(3)
`;

describe.skipIf(!ready)("in the sandbox (needs bubblewrap and python3)", () => {
  test("it gives what the native program gives", async () => {
    const script = `cat >tour.py <<'END'${tour}END
      echo 'mine = 1' >statistics.py; printf 'line\\n\\xff' | A=é python3 tour.py -c x; echo $?; cat left
      echo '{"a": [1]}' | python3 -um json.tool --indent 1
      echo 'import sys; print(sys.argv); 1 / 0' | python3 - a 2>err; echo $?; cat err`;
    const real = spawnSync("bash", ["--norc", "-c", script], {
      cwd: mkdtempSync(join(scratch, "real-")),
      encoding: "utf8",
    });
    expect(await shellWith().run(script)).toMatchObject({ stdout: real.stdout, stderr: "" });
  });

  test("it cannot read a file of the host or a denied path, or reach a server", async () => {
    const hostFile = join(scratch, "host");
    writeFileSync(hostFile, "hidden");
    const server = createServer((socket) => socket.end("hidden"));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void server.close());
    const permit = {
      default: "allow",
      rules: [{ action: "deny", match: { kind: "path", access: "read", glob: "/secret" } }],
    };
    const code = `import os, socket, sys, pyodide_js
def stat_from_javascript(): return pyodide_js.FS.filesystems.NODEFS.getMode(sys.argv[1])
for step in (lambda: open(sys.argv[1]), lambda: open("/secret"), lambda: socket.socket().connect(("127.0.0.1", int(sys.argv[2]))), stat_from_javascript):
    try: print(step())
    except Exception as error: print(type(error).__name__)`;
    const { stdout, denials } = await run(
      code,
      { permit, files: { "/secret": "hidden" } },
      hostFile,
      `${server.address().port}`,
    );
    expect(stdout).toBe("FileNotFoundError\nPermissionError\nOSError\nJsException\n");
    expect(denials).toHaveLength(1);
  });

  test.skipIf(process.platform !== "linux")(
    "the next interpreter is already started, and knows nothing of the last shell",
    async () => {
      const code = `import builtins, json, os, random, pyodide_js
print(hasattr(builtins, "x"), hasattr(json, "x"), hasattr(pyodide_js.FS, "x"), os.path.exists("/tmp/x"), random.random(), flush=True)
builtins.x = json.x = pyodide_js.FS.x = open("/tmp/x", "w").write("x")`;
      // Other test files share this process, and may have left a spare of another size.
      const ours = /--max-old-space-size=128\0.*sandbox\/main\.mjs/;
      const interpreters = () =>
        readdirSync("/proc/self/task")
          .flatMap((task) => readFileSync(`/proc/self/task/${task}/children`, "utf8").split(" "))
          .filter((pid) => pid && ours.test(readFileSync(`/proc/${pid}/cmdline`, "utf8")));
      const first = await run(code);
      await expect.poll(interpreters, { timeout: 20_000 }).toHaveLength(1);
      const [waiting] = interpreters();
      expect(readFileSync(`/proc/${waiting}/environ`, "utf8")).toBe("");
      const second = await run(code);
      await expect.poll(interpreters, { timeout: 20_000 }).not.toContain(waiting);
      for (const { stdout } of [first, second]) expect(stdout).toMatch(/^(False ){4}0\.\d+/);
      expect(first.stdout).not.toBe(second.stdout);
    },
  );

  test("the host's timers tick while it spins, and the deadline stops it", async () => {
    const script = "python3 -c 'print(1)\nwhile True: pass'";
    const stop = new AbortController();
    const onStdout = () => void setTimeout(() => stop.abort(), 20);
    expect((await shellWith().run(script, { signal: stop.signal, onStdout })).exitCode).toBe(130);
    expect(await shellWith({ limits: { timeoutMs: 1200 } }).run(script)).toMatchObject({
      exitCode: 124,
      limit: "timeoutMs",
    });
  });

  test("the memory cap stops it", async () => {
    const code = "a = []\nwhile True:\n  try: a.append(bytes(10**7))\n  except MemoryError: pass";
    expect(await run(code)).toMatchObject({ exitCode: 125, limit: "maxMemoryBytes" });
  });
});

test("with no sandbox it runs only if told to, and nothing keeps Node alive afterwards", async () => {
  const bubblewrap = join(scratch, "none");
  if (process.platform === "linux") {
    expect(await shellWith({}, { bubblewrap }).run("python -V")).toMatchObject({
      exitCode: 126,
      stderr: expect.stringContaining('sandbox: "none"'),
    });
  }
  const code = `import { pythonCommands } from "@x/python"; import { createShell } from "@x/shell";
    const commands = pythonCommands({ sandbox: "none", bubblewrap: process.argv[1] });
    console.log((await createShell({ commands }).run("python --version")).stdout);`;
  const settings = { cwd: import.meta.dirname, encoding: "utf8", timeout: 50_000 };
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", code, bubblewrap], settings)).toMatchObject({
    stdout: expect.stringMatching(/^Python 3\.\d+\.\d+\n/),
    status: 0,
  });
});
