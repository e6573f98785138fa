import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { spawnGuest } from "@x/bridge";
import { describe, expect, onTestFinished, test } from "vitest";
import type { OsSandbox } from "../../src/index.ts";
import { directoryWith, lacksSandbox, processesWith, sandbox, shellOn } from "./project.ts";

const delays = Array.from({ length: 16 }, (_, index) => index);

/** A word by which this test's own processes are known, and ended if they are left. */
function newMark(): string {
  const mark = randomUUID();
  onTestFinished(() => {
    for (const pid of processesWith(mark)) process.kill(Number(pid), "SIGKILL");
  });
  return mark;
}

const expectNone = (mark: string) => expect.poll(() => processesWith(mark), { timeout: 4000 }).toEqual([]);

describe.skipIf(lacksSandbox)("nothing is left of a sandbox that is ended as it starts (needs bubblewrap)", () => {
  test("a guest's", async () => {
    const mark = newMark();
    const { file, args } = (sandbox as OsSandbox).wrap(["/bin/sh", "-c", "read -r _; :", mark]);
    for (const delay of delays) {
      const guest = spawnGuest([file, ...args], { sandboxed: true });
      await sleep(delay / 2);
      guest.release(false);
    }
    await expectNone(mark);
  });

  test("a real program's", async () => {
    const mark = newMark();
    const shell = await shellOn(directoryWith(), "ro");
    for (const delay of delays)
      await shell.run(`dash -c 'sleep 50; :' ${mark}`, { signal: AbortSignal.timeout(2 * delay) });
    await expectNone(mark);
  });

  test("a real program's, when it is nacre that dies", async () => {
    const mark = newMark();
    const { path } = sandbox as OsSandbox;
    // It stands for a bubblewrap that has yet to tie its life to its parent's.
    const slow = `#!/bin/sh\ncase $* in *${mark}*) eval "cat <&$2" >/dev/null; kill -9 $PPID; sleep 9;; esac; exec ${path} "$@"\n`;
    const tools = directoryWith({ bwrap: slow });
    const program = `import { createProgramHost } from "@x/host-node"; import { createShell } from "@x/shell";
      const host = await createProgramHost({ allow: ["dash"], bubblewrap: "${tools}/bwrap" });
      await createShell({ host }).run("dash -c : ${mark}");`;
    const options = { cwd: import.meta.dirname, input: program, stdio: ["pipe", "ignore", "ignore"] };
    expect(spawnSync(process.execPath, ["--input-type=module"], options).signal).toBe("SIGKILL");
    await expectNone(mark);
  });
});
