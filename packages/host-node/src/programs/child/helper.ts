import { execFile, spawn } from "node:child_process";
import type { Socket } from "node:net";

export const helperEnvironment = { PATH: "/usr/bin:/bin:/usr/sbin:/sbin:/run/current-system/sw/bin" };

/** Runs a short program for nacre's own ends. If it fails, `fault` is its last words. */
export function runHelper(
  file: string,
  args: readonly string[],
  input?: Uint8Array,
): Promise<{ output: string; fault: string | undefined }> {
  return new Promise((resolve) => {
    const child = execFile(file, args, { env: helperEnvironment, cwd: "/", timeout: 60_000 }, (error, output, errors) =>
      resolve({ output, fault: error ? errors.trim().split("\n").at(-1) || `${file} failed` : undefined }),
    );
    child.stdin?.on("error", () => {}).end(input);
  });
}

interface Waiter {
  readonly input: Socket;
  readonly output: Socket;
  release(): void;
}

/** Starts a script that waits for a line, or for the end of this process, before it goes on. */
export function startWaiter(script: string, args: readonly string[]): Waiter {
  const child = spawn("/bin/sh", ["-c", script, "nacre", ...args], {
    env: helperEnvironment,
    cwd: "/",
    detached: true,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const [input, output] = [child.stdin as Socket, child.stdout as Socket];
  child.on("error", () => output.destroy()).unref();
  input.on("error", () => {}).unref();
  output.unref();
  return { input, output, release: () => void input.end("\n") };
}

/** Programs may have given the directories any modes. */
const removal = 'chmod -R u+rwx "$@"; rm -rf "$@"';

/** Removes trees in the background. */
export function removeLater(directories: readonly string[]): void {
  startWaiter(removal, directories).release();
}

/** Has a tree removed when this process ends, however it ends. */
export function removeAtOurEnd(directory: string): void {
  startWaiter(`read -r _ || { ${removal}; }`, [directory]);
}

/** The words before a command that is to start with this umask, which `spawn` cannot set. */
export function withUmask(umask: number): string[] {
  return ["/bin/sh", "-c", `umask ${umask.toString(8)}; exec "$@"`, "nacre"];
}

const groups = new Set<number>();
let reaper: Socket | undefined;

/** Has a process group killed when this process ends, unless the function that is returned is called first. */
export function killAtOurEnd(leader: number): () => void {
  const tellReaper = (): void => {
    if (!reaper?.writable)
      reaper = startWaiter("while read -r line; do last=$line; done; kill -s KILL -- $last", []).input;
    reaper.write(`${[...groups].join(" ")}\n`);
  };
  groups.add(-leader);
  tellReaper();
  return () => {
    if (groups.delete(-leader)) tellReaper();
  };
}
