import { MemoryFileSystem } from "@x/fs";
import {
  attempt,
  call,
  commandTable,
  createPipe,
  Descriptors,
  decode,
  defaultLimits,
  Kernel,
  Run,
  readAll,
  signals,
  turn,
} from "@x/kernel";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

function start(program, { files, limits, gate, commands = [] } = {}) {
  const kernel = new Kernel({ fileSystem: new MemoryFileSystem(files), commands: commandTable(commands) });
  const run = new Run(kernel, { limits: { ...defaultLimits, ...limits }, gate });
  const seen = {};
  const setup = { argv: ["test"], env: new Map(), cwd: "/", umask: 0o022, descriptors: new Descriptors() };
  const process = run.start(setup, function* (self) {
    seen.value = yield* program(self);
    return 0;
  });
  return { kernel, run, process, seen };
}

async function resultOf(program, options) {
  const { run, process, seen } = start(program, options);
  expect(await run.wait(process)).toBe(0);
  return seen.value;
}

describe("processes", () => {
  test("a writer waits for room in a pipe, and dies of SIGPIPE when the reader goes", async () => {
    let written = 0;
    const status = await resultOf(function* (process) {
      const { reader, writer } = createPipe();
      const child = process.fork(function* () {
        for (;;) {
          yield* writer.write(new Uint8Array(1024));
          written++;
        }
      });
      yield* process.sleep(5);
      yield* reader.close();
      return yield* process.wait(child);
    });
    expect([status, written]).toEqual([141, 64]);
  });

  test("a signal unwinds a process through its finally blocks and closes its descriptors", async () => {
    let unwound = false;
    const outcome = await resultOf(function* (process) {
      const { reader, writer } = createPipe();
      function* sleeper(self) {
        try {
          yield* self.sleep(1e6);
        } finally {
          unwound = true;
        }
      }
      const child = process.fork(sleeper, { descriptors: new Map([[1, writer]]) });
      yield* writer.close();
      yield turn;
      process.kill(child.pid, signals.TERM);
      return [yield* reader.read(), yield* process.wait(child), child.endedBy];
    });
    expect([...outcome, unwound]).toEqual([undefined, 143, signals.TERM, true]);
  });

  test("depth lives on the heap", async () => {
    function* depth(left) {
      return left === 0 ? 0 : 1 + (yield* call(depth(left - 1)));
    }
    expect(await resultOf(() => depth(100_000))).toBe(100_000);
  });

  test("within gives up on a wait, and the process goes on", async () => {
    const outcome = await resultOf(function* (process) {
      const { reader, writer } = createPipe();
      const first = yield* process.within(5, reader.read());
      yield* writer.write("late");
      return [first, decode(yield* reader.read())];
    });
    expect(outcome).toEqual([undefined, "late"]);
  });

  test("a thread runs beside its process and ends with it", async () => {
    const [quick, slow] = await resultOf(function* (process) {
      const threads = Promise.allSettled([
        process.thread(process.files.realPath("a")),
        process.thread(process.sleep(1e6)),
      ]);
      yield* process.sleep(1);
      return threads;
    });
    expect([quick.value, slow.status]).toEqual(["/a", "rejected"]);
  });

  test("waitSync serves timers, and stops a run that needs a promise", () => {
    const sleeping = start((process) => process.sleep(2));
    expect(sleeping.run.waitSync(sleeping.process)).toBe(0);
    const waiting = start(function* () {
      yield { kind: "promise", promise: Promise.resolve() };
    });
    expect(waiting.run.waitSync(waiting.process)).toBe(125);
  });
});

describe("limits", () => {
  function* spin(process) {
    for (;;) if (process.budget.tick()) yield turn;
  }
  function* breed(process) {
    for (;;) process.fork((child) => child.sleep(1e6));
  }
  function* defy(process) {
    try {
      yield* spin(process);
    } catch {
      return 0;
    }
  }

  test.each([
    ["computing", spin, { timeoutMs: 20 }, 124],
    ["waiting", (process) => process.sleep(1e6), { timeoutMs: 20 }, 124],
    ["catching the stop", defy, { maxSteps: 5000 }, 125],
    ["forking", breed, { maxProcesses: 10 }, 125],
    [
      "hoarding",
      function* (process) {
        yield* readAll(process, yield* process.files.open("/dev/zero"));
      },
      { maxMemoryBytes: 1e6 },
      125,
    ],
    ["filling the disk", (process) => process.files.writeFile("/a", "x".repeat(11)), { maxFileSystemBytes: 10 }, 125],
  ])("a run that is %s is stopped, and leaves no process", async (_name, program, limits, status) => {
    const { run, process } = start(program, { limits });
    expect(await run.wait(process)).toBe(status);
    expect([run.budget.stopped.limit]).toEqual(Object.keys(limits));
    expect(process.processes()).toEqual([]);
  });
});

describe("paths", () => {
  const files = { "/a/b/file": "text", "/locked/": { content: "", mode: 0 } };

  test.each([
    ["/link/../b/file", "/a/b/file"],
    ["/../../a/./b//new", "/a/b/new"],
    ["/a/b/file/", "ENOTDIR"],
    ["/a/missing/..", "ENOENT"],
    ["/loop", "ELOOP"],
    ["/locked/file", "EACCES"],
    [`/${"é".repeat(128)}`, "ENAMETOOLONG"],
  ])("%s leads to %s", async (path, expected) => {
    function* program(process) {
      yield* process.files.symlink("a/b", "/link");
      yield* process.files.symlink("loop", "/loop");
      return yield* attempt(process.files.realPath(path));
    }
    const outcome = await resultOf(program, { files });
    expect(outcome.code ?? outcome).toBe(expected);
  });

  test("the gate is asked about what a name resolves to, before anything happens", async () => {
    const asked = [];
    const check = (effect) => {
      if (effect.operation === "create") return undefined;
      asked.push(effect.path ?? effect.argv.join(" "));
      return { effect, message: "no" };
    };
    function* program(process) {
      yield* process.files.symlink("/a/b/file", "/file");
      yield* process.files.symlink("/bin/tool", "/alias");
      const outcomes = [
        yield* attempt(process.files.writeFile("file", "")),
        yield* attempt(process.spawn(["./alias", "x"])),
      ];
      return [...outcomes.map(({ code }) => code), (yield* process.files.stat("file")).size];
    }
    const commands = [{ name: "tool", *run() {} }];
    expect(await resultOf(program, { files, gate: { check }, commands })).toEqual(["EACCES", "EACCES", 4]);
    expect(asked).toEqual(["/a/b/file", "tool x"]);
  });
});

test("a path leads to the same place whichever directories have been walked before", async () => {
  const files = { "/a/b/f": "", "/a/f": "", "/f": "" };
  const names = fc.array(fc.constantFrom("", "", ".", "..", "a", "b", "f", "link", "dev", "etc"), { maxLength: 5 });
  const placeOf = (path, walked) =>
    resultOf(
      function* (process) {
        yield* process.files.symlink("..", "/a/link");
        for (const directory of walked) yield* process.files.list(directory);
        yield* process.files.changeDirectory("/a");
        return yield* attempt(process.files.realPath(path));
      },
      { files },
    );
  await fc.assert(
    fc.asyncProperty(names, async (parts) => {
      const path = parts.join("/");
      expect(await placeOf(path, ["/", "/a", "/a/b", "/dev", "/etc"])).toEqual(await placeOf(path, []));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
