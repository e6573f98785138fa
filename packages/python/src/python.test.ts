import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findSandbox } from "@x/host-node";
import { pythonCommands } from "@x/python";
import { createShell } from "@x/shell";
import { zipSync } from "fflate";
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
for flags in (os.O_CREAT, os.O_CREAT, os.O_CREAT | os.O_EXCL, os.O_WRONLY | os.O_APPEND | os.O_TRUNC):
    try: os.close(os.open("lock", flags)); print(os.path.getsize("lock")); pathlib.Path("lock").write_text("held")
    except FileExistsError: print("taken")
os.symlink("lock", "way")
try: os.open("way", os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW)
except OSError: print("not followed")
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

const supplements = `
import asyncio, datetime as d, getpass, grp, hashlib, os, pathlib, pwd, time, zoneinfo
from concurrent.futures import ThreadPoolExecutor, as_completed
for name in ("Asia/Tokyo", "America/New_York", "Australia/Lord_Howe", "CET-1CEST,M3.5.0,M10.5.0/3", "UTC"):
    os.environ["TZ"] = name; time.tzset(); print(time.tzname, time.timezone, time.altzone)
    for t in (1e9, 1720000000, 1730613599, 1730613600):
        local = time.localtime(t); print(local, time.strftime("%Z %z", local), time.mktime(local), d.datetime.fromtimestamp(t).astimezone())
for name in ("Europe/Paris", "America/Sao_Paulo", "Asia/Kolkata", "UTC"):
    zone = zoneinfo.ZoneInfo(name)
    for moment in ((1975, 1, 1), (2018, 2, 17, 23, 30), (2024, 10, 27, 2, 30), (2060, 7, 1)):
        for fold in (0, 1): at = d.datetime(*moment, tzinfo=zone, fold=fold); print(at, at.tzname(), at.dst())
for name in ("Europe/Paris", "Australia/Lord_Howe", "Asia/Jerusalem"):
    print([str(d.datetime.fromtimestamp(5687000000 + hour * 3600, zoneinfo.ZoneInfo(name)))[10:] for hour in range(0, 8760, 23)])
for step in (lambda: zoneinfo.ZoneInfo("No/Where"), lambda: pwd.getpwnam("no such"), lambda: hashlib.pbkdf2_hmac("sha1", b"", b"", 0)):
    try: step()
    except Exception as error: print(type(error).__name__)
print(pwd.getpwuid(0).pw_name, grp.getgrgid(0)[0], pathlib.Path().owner() == pwd.getpwuid(os.getuid()).pw_name, "Asia/Tokyo" in zoneinfo.available_timezones())
print(hashlib.pbkdf2_hmac("sha256", b"a", b"b", 1000).hex(), hashlib.scrypt(b"a", salt=b"b", n=4, r=1, p=1, dklen=8).hex())
with ThreadPoolExecutor(1, initializer=print, initargs=["start"]) as pool:
    print(list(pool.map(abs, [-1, -2])), [type(done.exception()).__name__ for done in as_completed([pool.submit(int, "x")])])
print(asyncio.run(asyncio.to_thread(len, "abc")), asyncio.run(asyncio.to_thread(asyncio.run, asyncio.sleep(0, 5))))
print(d.datetime(2024, 7, 1, 15).strftime("%l:%M %P|%k|%-l|%^b|%#p|%-d|%_m|%10A|%4d|%%l|%Q|%Ey|é 100%"), time.strftime("%Z", (2024, 1, 1, 0, 0, 0, 0, 1, 0)))
print({"Asia/Kolkata", "Europe/Kyiv", "Etc/UTC"} <= zoneinfo.available_timezones())
print(time.localtime(1.72e15)[:4])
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

  test("time zones, accounts, key derivation and a pool give what the native program gives", async () => {
    const real = spawnSync("python3", ["-c", supplements], { encoding: "utf8" });
    expect(real.stderr).toBe("");
    expect(await run(supplements)).toMatchObject({ stdout: real.stdout, stderr: "" });
  });

  test("an embedder's wheels and directories can be imported but not changed, and a native wheel is refused", async () => {
    const [wheel, directory] = [join(scratch, "one-1.0-py3-none-any.whl"), mkdtempSync(join(scratch, "site-"))];
    const files = { "one/__init__.py": "from two import n", "one-1.0.dist-info/METADATA": "Name: one\nVersion: 1.0\n" };
    writeFileSync(
      wheel,
      zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]))),
    );
    writeFileSync(join(directory, "two.py"), "n = 7");
    const code = "import importlib.metadata as m, one, two; print(one.n, m.version('one')); open(two.__file__, 'w')";
    const result = await shellWith({}, { packages: [wheel, directory], memoryBytes: 2 ** 28 }).run('python3 -c "$1"', {
      args: [code],
    });
    expect(result).toMatchObject({ stdout: "7 1.0\n", stderr: expect.stringContaining("Read-only") });
    const native = join(scratch, "one-1.0-cp314-cp314-manylinux2014_x86_64.whl");
    writeFileSync(native, readFileSync(wheel));
    const refused = await shellWith({}, { packages: [native] }).run("python3 -c pass");
    expect(refused).toMatchObject({ exitCode: 126, stderr: expect.stringContaining("neither a pure wheel") });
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
      const ours = /--max-old-space-size=128\0.*\/main\.mjs/;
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

test.runIf(ready)("a command that nobody waits for still runs, unless it is killed", async () => {
  const code = `from subprocess import *
Popen(["touch", "made"], stdout=DEVNULL); Popen(["touch", "not-made"], stdout=DEVNULL).kill()
Popen("cat > fed", shell=True, stdin=PIPE).stdin.write(b"input")`;
  const result = await shellWith().run('python3 -c "$1"; echo *made; cat fed', { args: [code] });
  expect(result).toMatchObject({ stdout: "made\ninput", stderr: "" });
});
