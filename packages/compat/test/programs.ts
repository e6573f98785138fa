import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { project, server } from "./world.ts";

const brief = ({ stdout, stderr, exitCode }) => [stdout, stderr !== "", exitCode];
const ok = (stdout) => ({ stdout, stderr: "", exitCode: 0 });

/** Runs each script in turn. Messages are worded differently, so only their presence counts. */
async function each(bash, ...scripts) {
  const results = [];
  for (const script of scripts) results.push(brief(await bash.exec(...[script].flat())));
  return results;
}

/** A value, or the code that a failure's message starts with. */
const settle = (promise) => promise.catch(({ message }) => message.split(":")[0]);

/** Programs for just-bash's README. Each takes the package, and returns what it saw. */
export const programs = {
  async "files last, and state does not"({ Bash }) {
    const bash = new Bash();
    const seen = await each(
      bash,
      'echo "Hello" > greeting.txt; export X=1; f() { :; }; cd /tmp',
      "cat greeting.txt; pwd; echo $HOME [$X]; f",
      "/bin/ls; ls -d /tmp /usr/bin",
      "if",
    );
    return [seen, await bash.readFile("greeting.txt"), bash.getCwd(), bash.getEnv().HOME];
  },

  async "the options of exec"({ Bash }) {
    const bash = new Bash({ files: { "/app/src/a.ts": "TODO it's $x *\n" }, env: { MY_VAR: "value" }, cwd: "/app" });
    const { env } = await bash.exec("plain=1; export shared=2; unset MY_VAR; cd src");
    return [
      [env.plain, env.shared, env.MY_VAR, env.PWD],
      await each(
        bash,
        ["echo $TEMP $MY_VAR; pwd", { env: { TEMP: "value" }, cwd: "/tmp" }],
        "echo [$TEMP]; pwd",
        ["cat", { stdin: "héllo from stdin\n" }],
        ["base64", { stdin: "\xff\x00", stdinKind: "bytes" }],
        ["env", { replaceEnv: true, env: { ONLY: "this" } }],
        ["grep", { args: ["-rF", "it's $x *", "src"] }],
        ["echo 😀 | cat; echo $#", { args: ["a  b", "", "'"] }],
        ["cat <<EOF\n  indented\nEOF", { rawScript: true }],
        "\n    cat <<EOF\n  indented\nEOF\n    echo 'a\n  b'",
        "printf '\\xff\\xfe'",
        ["while true; do sleep 1; done", { signal: AbortSignal.timeout(20) }],
        ["echo never", { signal: AbortSignal.abort() }],
        "(sleep 0.15; echo late > job) &",
        "cat job",
      ),
    ];
  },

  async "calls overlap without sharing variables"({ Bash }) {
    const bash = new Bash();
    const waiting = bash.exec("X=1; until [ -e go ]; do sleep 0.01; done; echo $X");
    await bash.exec("X=2; touch go");
    return brief(await waiting);
  },

  "the time zone"({ Bash }) {
    return Promise.all([{}, { TZ: "America/New_York" }].map((env) => each(new Bash({ env }), "date -d @0 '+%H %z'")));
  },

  async "first files, lazy ones too"({ Bash }) {
    const loaded = [];
    const lazy = (name) => () => (loaded.push(name) ? name : "");
    const files = {
      "/d/a": lazy("a"),
      "/d/b": lazy("b"),
      "/d/c": lazy("c"),
      "/d/far": async () => "far",
      "/d/bytes": new Uint8Array([104, 105]),
      "/d/run": { content: "echo ran", mode: 0o755 },
      top: "top",
    };
    const bash = new Bash({ files });
    await bash.writeFile("/d/c", "mine");
    return [await each(bash, "pwd; cat top d/a d/a d/far d/bytes d/c; /d/run"), loaded];
  },

  async "custom commands"({ Bash, defineCommand, decodeBytesToUtf8, bytesOutput, createCommandContext, InMemoryFs }) {
    const hello = defineCommand("hello", async (args) => ok(`Hello, ${args[0] || "world"}!\n`));
    const bash = new Bash({
      env: { WHO: "me" },
      customCommands: [
        hello,
        defineCommand("upper", async (_, ctx) => ok(decodeBytesToUtf8(ctx.stdin).toUpperCase())),
        defineCommand("pass", async (_, ctx) => ({ ...bytesOutput(ctx.stdin), stderr: "", exitCode: 0 })),
        defineCommand("save", async ([name], { fs, cwd, env, limits }) => {
          await fs.writeFile(fs.resolvePath(cwd, name), `${env.get("WHO")} ${limits.maxCallDepth}\n`);
          return {
            stdout: `${await fs.readdir(cwd)} ${await settle(fs.readFile("/none"))}\n`,
            stderr: "saved\n",
            exitCode: 3,
          };
        }),
        defineCommand("sub", async ([script, ...args], ctx) =>
          ctx.exec(script, { cwd: "/tmp", env: { N: "1" }, stdin: "in\n", args }),
        ),
        defineCommand("rev", async (args, ctx) => ok(`[${(await ctx.origCommand(args)).stdout}]`)),
        defineCommand("pwd", async () => ok("mine\n")),
        defineCommand("boom", async () => Promise.reject(new Error("boom"))),
        { name: "late", load: async () => defineCommand("late", async () => ok("loaded\n")) },
      ],
    });
    bash.registerCommand(defineCommand("added", async () => ok("added\n")));
    return [
      await each(
        bash,
        "hello Alice; echo 'tést' | upper",
        "echo /wA= | base64 -d | pass | base64",
        "save d/f; echo $?; cat d/f",
        "sub 'echo $N $WHO $PWD; cat; exit 4' '$x'",
        "echo abc | rev; pwd",
        "boom",
        "late; added; echo a b | xargs -n 1 hello",
        "printf 'a\\nb\\n' | while read x; do hello $x; done",
      ),
      await hello.execute([], createCommandContext({ fs: new InMemoryFs() })),
    ];
  },

  async "a stopped command loses its context"({ Bash, defineCommand }) {
    const controller = new AbortController();
    const kept = {};
    let cleaned = 0;
    const hang = defineCommand("hang", (_, ctx) => {
      kept.write = ctx.fs.writeFile.bind(ctx.fs);
      ctx.executionScope.registerCleanup(() => void cleaned++);
      queueMicrotask(() => controller.abort());
      return new Promise(() => {});
    });
    const bash = new Bash({ customCommands: [hang] });
    const { exitCode } = await bash.exec("hang", { signal: controller.signal });
    const late = await Promise.allSettled([(async () => kept.write("/late", "x"))()]);
    return [exitCode, cleaned, late[0].status, await bash.fs.exists("/late")];
  },

  async "the methods of InMemoryFs"({ InMemoryFs }) {
    const fs = new InMemoryFs({ "/d/a": { content: "é", mode: 0o600, mtime: new Date(5000) } });
    const seen = [];
    const calls = [
      ["readdir", "/"],
      ["stat", "/d/a"],
      ["readFile", "d/a", "base64"],
      ["readFile", "/d/a", { encoding: "hex" }],
      ["readFileBytes", "/d/a"],
      ["readFile", "/none"],
      ["readFile", "/d"],
      ["mkdir", "/d"],
      ["mkdir", "/q/r"],
      ["mkdir", "/etc/r", { recursive: true }],
      ["writeFile", "/n/e/w", "aGk=", "base64"],
      ["appendFile", "/n/e/w", "!"],
      ["chmod", "/n/e/w", 0o444],
      ["writeFile", "/d/b", new Uint8Array([65])],
      ["cp", "/n", "/m"],
      ["cp", "/n", "/m", { recursive: true }],
      ["mv", "/m/e", "/o/p"],
      ["readFile", "/o/p/w"],
      ["symlink", "../d", "/o/l"],
      ["readlink", "/o/l"],
      ["realpath", "/o/l/a"],
      ["readdirWithFileTypes", "/o"],
      ["readlink", "/d/a"],
      ["link", "/d/a", "/d/b"],
      ["createExclusive", "/o/l", { mode: 0o600 }],
      ["rm", "/o"],
      ["rm", "/o", { recursive: true }],
      ["rm", "/o"],
      ["rm", "/o", { force: true }],
      ["exists", "/d/a"],
      ["readdir", "/d/a"],
    ];
    for (const [method, ...args] of calls) seen.push(await settle(fs[method](...args)));
    return [JSON.stringify(seen, (key, value) => (key === "identity" ? undefined : value)), fs.getAllPaths().sort()];
  },

  async OverlayFs({ Bash, OverlayFs }) {
    const root = project();
    const start = (options) => {
      const fs = new OverlayFs({ root, ...options });
      return new Bash({ fs, cwd: fs.getMountPoint() });
    };
    const failing = async (options, script) =>
      start(options)
        .exec(script)
        .then(
          ({ exitCode }) => exitCode !== 0,
          () => true,
        );
    return [
      await each(
        start({ maxMemoryBytes: 2 ** 28 }),
        "pwd; cat package.json",
        'echo "modified" > package.json; rm -r src',
        "cat package.json; ls",
        "cat link",
        "ln -s a b",
      ),
      await each(start({ mountPoint: "/", allowSymlinks: true }), "cat /link"),
      await failing({ readOnly: true }, "touch new"),
      await failing({ maxFileReadSize: 4 }, "cat package.json"),
      await failing({ maxMemoryBytes: 50_000 }, "seq 20000 > big"),
      readFileSync(`${root}/package.json`, "utf8"),
    ];
  },

  async ReadWriteFs({ Bash, ReadWriteFs }) {
    const root = project();
    const bash = new Bash({ fs: new ReadWriteFs({ root }) });
    const before = [await each(bash, "cat /package.json; pwd"), readdirSync(root)];
    return [before, await each(bash, 'echo "hello" > file.txt'), readFileSync(`${root}/home/user/file.txt`, "utf8")];
  },

  async MountableFs({ Bash, MountableFs, InMemoryFs, OverlayFs, ReadWriteFs }) {
    const [knowledge, workspace] = [project(), project()];
    const fs = new MountableFs({
      base: new InMemoryFs(),
      mounts: [{ mountPoint: "/home/agent", filesystem: new ReadWriteFs({ root: workspace }) }],
    });
    const bash = new Bash({ fs, cwd: "/home/agent" });
    fs.mount("/mnt/knowledge", new OverlayFs({ root: knowledge, mountPoint: "/", readOnly: true }));
    const seen = await each(
      bash,
      "ls /mnt/knowledge",
      "cp /mnt/knowledge/src/a.ts ./; echo notes > notes.txt",
      "rm /mnt/knowledge/src/a.ts",
    );
    await fs.mv("/home/agent/src", "/kept");
    expect(() => fs.mount("/mnt/knowledge/inner", new InMemoryFs())).toThrow();
    fs.unmount("/mnt/knowledge");
    return [
      seen,
      await each(bash, "cat /kept/a.ts; ls /mnt/knowledge"),
      readdirSync(workspace),
      fs.getMounts().map(({ mountPoint }) => mountPoint),
    ];
  },

  async "a filesystem of the embedder's own"({ Bash, InMemoryFs }) {
    const inner = new InMemoryFs({ "/w/a": "b\na\n" });
    const required =
      "readFile readFileBuffer writeFile appendFile exists stat lstat mkdir readdir rm cp mv resolvePath getAllPaths chmod symlink link readlink realpath utimes";
    const own = Object.fromEntries(required.split(" ").map((name) => [name, inner[name].bind(inner)]));
    class Guarded extends InMemoryFs {
      async readFileBuffer(path) {
        if (path === "/secret") throw new Error("EACCES: permission denied");
        return super.readFileBuffer(path);
      }
    }
    return [
      await each(
        new Bash({ fs: own, cwd: "/w" }),
        "sort a > s; echo c >> s; mkdir -p x/y; cp s x/y; mv x z; ln -s z/y/s l; cat l",
        "sed -i s/a/A/ s; chmod 600 s; stat -c %a s; rm l; rm -r z; find . | sort",
        "cat none",
      ),
      await inner.readFile("/w/s"),
      await each(new Bash({ fs: new Guarded({ "/secret": "s", "/open": "o" }) }), "cat /open /secret"),
    ];
  },

  async "the network"({ Bash, defineCommand }) {
    const [api, other] = [await server(), await server()];
    const get = defineCommand("get", async ([url], ctx) => ok(new TextDecoder().decode((await ctx.fetch(url)).body)));
    const online = (network) => new Bash({ network, customCommands: [get] });
    const keyed = { url: `${api.origin}/v1/`, transform: [{ headers: { Authorization: "Bearer secret" } }] };
    const statuses = async (bash, ...scripts) =>
      (await each(bash, ...scripts)).map(([stdout, , status]) => [stdout, status !== 0]);
    return [
      await each(new Bash(), `curl ${api.origin}`),
      await statuses(
        online({ allowedUrlPrefixes: [keyed] }),
        `curl -s -H 'Authorization: mine' ${api.origin}/v1/a | jq -c .`,
        `curl -s ${api.origin}/v2`,
        `curl -s -d x ${api.origin}/v1/a`,
        `curl -s ${other.origin}`,
        `get ${api.origin}/v1/b`,
        `get ${other.origin}`,
      ),
      await statuses(
        online({ allowedUrlPrefixes: [api.origin], allowedMethods: ["GET", "POST"], maxRedirects: 2 }),
        `curl -s -X POST -d '{"k":1}' ${api.origin}/p`,
        `curl -sL ${api.origin}/hop/2`,
        `curl -sL ${api.origin}/hop/3`,
        `get ${api.origin}/hop/1`,
      ),
      await statuses(online({ allowedUrlPrefixes: [api.origin], maxResponseSize: 5 }), `curl -s ${api.origin}`),
      await statuses(online({ dangerouslyAllowFullInternetAccess: true }), `curl -s -X DELETE ${api.origin}/x`),
      await statuses(
        online({ dangerouslyAllowFullInternetAccess: true, denyPrivateRanges: true }),
        `curl -s ${other.origin}`,
      ),
      other.asked,
    ];
  },

  async "a fetch of the embedder's own"({ Bash }) {
    const { origin, asked } = await server();
    const fetch = async (url, { method, body }) => ({
      status: 200,
      statusText: "OK",
      headers: {},
      url,
      body: new TextEncoder().encode(`${method} ${body}`),
    });
    return [await each(new Bash({ fetch }), `curl -s -d é ${origin}/`), asked];
  },

  async limits({ Bash }) {
    const status = async (executionLimits, script) => (await new Bash({ executionLimits }).exec(script)).exitCode;
    const executionLimits = {
      maxCallDepth: 100,
      maxCommandCount: 20000,
      maxSourceBytes: 2 ** 23,
      maxFileSystemBytes: 2 ** 28,
      maxOutputSize: 2 ** 25,
      maxArchiveBytes: 2 ** 28,
      maxDatabaseBytes: 2 ** 27,
      maxExecutionTimeMs: 30_000,
      maxExtensionCleanupTimeMs: 25,
    };
    expect(() => new Bash({ executionLimits: { maxCallDepth: -1 } })).toThrow();
    const { stderr } = await new Bash({ maxCallDepth: 5 }).exec("f() { f; }; f");
    return [
      await each(new Bash({ executionLimitProfile: "hardened", executionLimits }), "echo fine"),
      stderr.includes("increase executionLimits.maxCallDepth"),
      await status({}, "f() { f; }; f"),
      await status({ maxCommandCount: 3 }, "true; true; true; true; true"),
      await status({ maxLoopIterations: 5 }, "while true; do true; done"),
      await status({ maxAwkIterations: 5 }, "awk 'BEGIN { while (1) n++ }'"),
      await status({ maxOutputSize: 100 }, "seq 1000"),
      await status({ maxExecutionTimeMs: 20 }, "sleep 5"),
      (await status({ maxArchiveBytes: 1000 }, "seq 1000 > f; tar czf t.tgz f && tar xzf t.tgz")) !== 0,
    ];
  },

  async "each loop has its own count, and each language its own limit"({ Bash }) {
    const run = async (executionLimits, script) => {
      const { stdout, exitCode } = await new Bash({ files: { "/rows": "a b\n".repeat(30) }, executionLimits }).exec(
        script,
      );
      return exitCode === 0 ? stdout : "stopped";
    };
    const fields = "awk '{ for (i = 1; i <= NF; i++) n++ } END { print n }' /rows";
    return [
      await run({ maxLoopIterations: 3 }, "for i in 1 2 3; do for j in 1 2 3; do echo $i$j; done; done"),
      await run({ maxLoopIterations: 3 }, "for i in 1 2 3 4; do :; done"),
      await run({ maxLoopIterations: 1 }, fields),
      await run({ maxAwkIterations: 100 }, fields),
      await run({ maxAwkIterations: 1 }, fields),
      await run({ maxAwkIterations: 1 }, "for i in 1 2; do echo $i; done"),
      await run({ maxSedIterations: 20 }, "sed ':a; s/[ab]/x/; ta' /rows"),
      await run({ maxSedIterations: 20 }, "sed ':a; ba' /rows"),
      await run({ maxJqIterations: 1000 }, "seq 5 | jq 'until(. < 1; . - 1)'"),
      await run({ maxJqIterations: 1000 }, "jq -n 'until(false; .)'"),
    ];
  },

  async "an absolute link in a mounted filesystem"({ Bash, InMemoryFs, MountableFs }) {
    const inner = new InMemoryFs({ "/d/t": "inner\n" });
    await inner.symlink("/d/t", "/file");
    await inner.symlink("/d", "/directory");
    const base = new InMemoryFs({ "/d/t": "outer\n" });
    const fs = new MountableFs({ base, mounts: [{ mountPoint: "/m", filesystem: inner }] });
    return [
      await fs.readFile("/m/file"),
      await fs.realpath("/m/file"),
      await each(new Bash({ fs }), "cat /m/file /m/directory/t"),
    ];
  },

  async "commands, processInfo, sleep, logger and defenseInDepth"({ Bash }) {
    const heard = [];
    const hear = (...entry) => void heard.push(entry);
    return [
      await each(new Bash({ commands: ["cat", "echo"] }), "echo a | cat", "ls", "printf a", "cd /; [ a ]"),
      await each(
        new Bash({ processInfo: { pid: 42, ppid: 7, uid: 5, gid: 6 } }),
        "echo $$ $PPID $UID $EUID $BASHPID; grep id: /proc/self/status | tail -2",
      ),
      await each(new Bash({ defenseInDepth: { enabled: "auto" } }), "echo $$ $PPID $UID; whoami"),
      await each(
        new Bash({ sleep: async (ms) => hear(ms), logger: { info: hear, debug: hear } }),
        "sleep 2m; echo a; echo b >&2",
      ),
      heard,
    ];
  },

  async transforms({ Bash, BashTransformPipeline, CommandCollectorPlugin, TeePlugin }) {
    const bash = new Bash();
    bash.registerTransformPlugin(new CommandCollectorPlugin());
    bash.registerTransformPlugin(new TeePlugin({ outputDir: "/tmp" }));
    const { stdout, metadata } = await bash.exec("echo hello | grep -c hello");
    const copies = await Promise.all(
      metadata.teeFiles.map(async (file) => [file.commandName, await bash.readFile(file.stdoutFile)]),
    );
    const alone = new BashTransformPipeline().use(new CommandCollectorPlugin()).transform("echo $(date) | wc");
    return [stdout, metadata.commands, copies, alone.script, alone.metadata];
  },

  async JavaScript({ Bash }) {
    const invokeTool = async (path, argsJson, signal) => {
      signal.throwIfAborted();
      if (path === "util.nothing") return argsJson;
      if (path !== "math.add") throw new Error(`Unknown tool: ${path}`);
      const { a, b } = JSON.parse(argsJson);
      return JSON.stringify({ sum: a + b });
    };
    const files = {
      "/data/file.txt": "text",
      "/script.ts":
        "import fs from 'fs'; const text: string = fs.readFileSync('/data/file.txt', 'utf8'); console.log(text, API_BASE)",
    };
    const bash = new Bash({ files, javascript: { bootstrap: 'globalThis.API_BASE = "base";', invokeTool } });
    return [
      await each(new Bash(), "js-exec -c 1"),
      await each(
        bash,
        "js-exec script.ts",
        "js-exec -c 'console.log((await tools.math.add({a:3,b:4})).sum, typeof await tools.util.nothing()); try { await tools.no.pe() } catch (e) { console.log(e.message) }'",
      ),
    ];
  },

  SQLite({ Bash }) {
    return each(
      new Bash(),
      `sqlite3 data.db "CREATE TABLE users(name); INSERT INTO users VALUES ('Ada')"`,
      'sqlite3 data.db "SELECT *, 1 + 1 FROM users"',
    );
  },

  async Sandbox({ Sandbox }) {
    const sandbox = await Sandbox.create({ cwd: "/app", env: { A: "1" } });
    await sandbox.writeFiles({
      "/app/script.sh": 'echo "Hello World"',
      "deep/data": { content: "aGk=", encoding: "base64" },
    });
    await sandbox.mkDir("/app/logs/old", { recursive: true });
    const script = await sandbox.runCommand("bash /app/script.sh; ls; echo oops >&2; exit 3");
    const logs = [];
    for await (const { type, data } of script.logs()) logs.push([type, data]);
    const written = [];
    await sandbox.runCommand({
      cmd: "printenv",
      args: ["A", "B"],
      env: { B: "2" },
      stdout: { write: (text) => written.push(text) },
    });
    const sleeper = await sandbox.runCommand({ cmd: "sleep", args: ["9"], detached: true });
    const whileRunning = sleeper.exitCode;
    await sleeper.kill();
    const overlay = await Sandbox.create({ overlayRoot: project() });
    await overlay.writeFiles({ note: "n" });
    const seen = [
      [
        logs,
        await script.output(),
        await script.stderr(),
        (await script.wait()).exitCode,
        script.cwd,
        written.join(""),
      ],
      await (await sandbox.runCommand("echo", ["$A; *"])).stdout(),
      [whileRunning, (await sleeper.wait()).exitCode],
      [await sandbox.readFile("/app/deep/data"), await sandbox.readFile("deep/data", "base64")],
      await (await overlay.runCommand("cat note project/package.json")).stdout(),
      (await (await Sandbox.create({ timeoutMs: 20 })).runCommand("sleep 9")).exitCode,
    ];
    await sandbox.stop();
    return seen;
  },
};
