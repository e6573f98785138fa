import { execFile, spawn } from "node:child_process";
import type { Socket } from "node:net";

const helperEnvironment = { PATH: "/usr/bin:/bin:/usr/sbin:/sbin:/run/current-system/sw/bin" };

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

/** Starts a script that waits for a line, or for the end of this process, before it goes on. */
export function startWaiter(script: string, args: readonly string[]): { output: Socket; release(): void } {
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
  return { output, release: () => void input.end("\n") };
}

/** Has a command run when this process ends, however it ends, unless the function that is returned is called first. */
export function atOurEnd(command: string, ...args: readonly string[]): () => void {
  return startWaiter(`read -r _ || { ${command}; }`, args).release;
}
