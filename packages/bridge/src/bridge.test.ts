import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "@x/kernel";
import { createShell } from "@x/shell";
import { describe, expect, onTestFinished, test } from "vitest";
import { type Guest, serveGuest, spawnGuest, WorkerPool } from "./index.ts";

const guestModule = JSON.stringify(new URL("../dist/guest.js", import.meta.url).href);

/** Prints the file that its job names, or the code of the host's refusal. */
const show = `(path, host) => {
  try {
    host.request("write", [1], host.request("readFile", [path]).bytes);
    return 0;
  } catch (error) {
    host.print(2, error.code);
    return 3;
  }
}`;

const inChild = (code: string): Guest => spawnGuest([process.execPath, "-e", code]);
const pool = new WorkerPool(`import(${guestModule}).then(({ serveJobs }) => serveJobs(${show}))`);
const guests = {
  thread: () => pool.take(),
  process: () =>
    inChild(`import(${guestModule}).then(({ connectToParent }) => {
      const host = connectToParent();
      return host.complete(() => (${show})(host.call("start"), host));
    })`),
};

function run(start: () => Guest, script: string) {
  const command: Command = {
    name: "show",
    run: (process) => serveGuest(process, start, { job: process.argv[1], memoryBytes: 2 ** 26 }),
  };
  return createShell({ commands: [command], files: { "a.txt": "hello\n" } }).run(script);
}

describe.each(Object.entries(guests))("a guest in a %s", (_, start) => {
  test("works on the shell's files and streams, and hears why a call failed", async () => {
    expect(await run(start, "show a.txt | tr a-z A-Z; show missing")).toMatchObject({
      stdout: "HELLO\n",
      stderr: "ENOENT",
      exitCode: 3,
    });
  });
});

test("a guest that does not keep to the protocol fails its command", async () => {
  const babbler = (): Guest => inChild(`process.stdout.write("not a frame at all")`);
  expect(await run(babbler, "show")).toMatchObject({
    stderr: "show: the runtime sent a malformed message\n",
    exitCode: 1,
  });
});

test("a guest that does not read its replies gets no more of them", async () => {
  const call = `\\026\\0\\0\\0\\0\\0\\0\\0{"name":"a","args":[]}`;
  const guest = spawnGuest([
    "/bin/sh",
    "-c",
    `printf '${call}'; head -c 1 >/dev/null; printf '${call}'; exec sleep 50`,
  ]);
  onTestFinished(() => guest.release(false));
  await guest.receive();
  guest.send({ bytes: new Uint8Array(2 ** 23) });
  expect(await Promise.race([guest.receive().catch(() => {}), sleep(300, "waiting")])).toBe("waiting");
});
