import { execFileSync, spawnSync } from "node:child_process";
import { createShell } from "@x/shell";
import { afterEach, expect, test, vi } from "vitest";

afterEach(() => vi.unstubAllGlobals());

/** The kernel takes hold of the clock as it loads, so this needs a process of its own. */
function runWithFrozenClock(limits, ...scripts) {
  const program = `globalThis.performance = { timeOrigin: 0, now: () => 1000 };
    Atomics.wait = () => { throw new TypeError("Atomics.wait cannot be called in this context"); };
    const { createShell } = await import("@x/shell");
    const shell = createShell({ limits: ${JSON.stringify(limits)} });
    const results = ${JSON.stringify(scripts)}.map((script) => shell.runSync(script));
    console.log(JSON.stringify(results.map(({ stdout, stderr, exitCode }) => ({ stdout, stderr, exitCode }))));`;
  const options = { cwd: import.meta.dirname, timeout: 50_000 };
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", program], options));
}

test("the deadline ends a loop while the clock stands still", () => {
  const results = runWithFrozenClock({ timeoutMs: 5, maxSteps: 5_000_000 }, "while :; do :; done");
  expect(results).toMatchObject([{ exitCode: 124 }]);
});

test("runSync refuses to sleep while the clock stands still, and the session goes on", () => {
  expect(runWithFrozenClock({}, "sleep 1; echo up", "echo on")).toEqual([
    { stdout: "", stderr: expect.stringContaining("clock stands still"), exitCode: 125 },
    { stdout: "on\n", stderr: "", exitCode: 0 },
  ]);
});

test.skipIf(!process.env.CI && spawnSync("zstd", ["-V"]).error).each([0, 1, 2 ** 17, 2 ** 17 + 1, 2 ** 20 + 5])(
  "without WebAssembly, zstd writes %i bytes in frames that the real one reads",
  async (size) => {
    vi.stubGlobal("WebAssembly", undefined);
    const stdin = Buffer.alloc(size, "nacre");
    const { stdoutBytes } = await createShell().run("zstd -c", { stdin });
    expect(stdoutBytes.length).toBeGreaterThan(size);
    expect(execFileSync("zstd", ["-d"], { input: stdoutBytes, maxBuffer: 2 ** 21 }).equals(stdin)).toBe(true);
  },
);
