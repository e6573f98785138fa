import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { program } from "../machine.ts";

const opening = `
  printf '[user]\\nname = Dev\\nemail = dev@example.com\\n[init]\\ndefaultBranch = main\\n' > ~/.gitconfig
  printf '%s\\n' one two three four five > a.txt; echo bee > b.txt
  git init -q && git add -A && git commit -qm start`;

/** One scenario's directories and processes: a project, a home, and `nacre` on the path. */
export class World {
  readonly top = realpathSync(mkdtempSync(join(tmpdir(), "nacre-scenario-")));
  readonly env: Record<string, string>;
  cwd = join(this.top, "project");
  #port = 0;
  readonly #children: ChildProcess[] = [];
  readonly #endings: (() => Promise<void>)[] = [];

  constructor() {
    const [home, bin] = [join(this.top, "home"), join(this.top, "bin")];
    for (const directory of [this.cwd, home, bin]) mkdirSync(directory);
    writeFileSync(join(bin, "nacre"), `#!/bin/sh\nexec '${process.execPath}' '${program}' "$@"\n`, { mode: 0o755 });
    const { SCENARIO_PATH, NACRE_BWRAP } = process.env;
    this.env = {
      PATH: [bin, SCENARIO_PATH, dirname(process.execPath), "/usr/bin", "/bin"].filter(Boolean).join(":"),
      HOME: home,
      LC_ALL: "C.UTF-8",
      TZ: "UTC",
      PYTHONDONTWRITEBYTECODE: "1",
      ...(NACRE_BWRAP && { NACRE_BWRAP }),
    };
  }

  /** Makes the repository that every scenario starts in. */
  async open(): Promise<void> {
    this.#port = await findFreePort();
    await this.person(opening);
  }

  fill(text: string): string {
    return text.replaceAll("{port}", String(this.#port)).replaceAll("{top}", this.top);
  }

  /** Starts real bash in a process group of its own, which ends with the world. */
  bash(args: readonly string[], stdio: StdioOptions): ChildProcess {
    const child = spawn("bash", args, { cwd: this.cwd, env: this.env, stdio, detached: true });
    this.#children.push(child);
    return child;
  }

  /** Runs a script that must succeed. Its output goes to a file, since a job left running would hold a pipe open. */
  async person(script: string): Promise<string> {
    const log = join(this.top, `log-${this.#children.length}`);
    const descriptor = openSync(log, "w");
    const [status] = await once(this.bash(["-c", script], ["ignore", descriptor, descriptor]), "exit");
    closeSync(descriptor);
    const output = readFileSync(log, "utf8");
    if (status !== 0) throw new Error(`it ended with status ${status}:\n${output}`);
    return output;
  }

  onEnd(ending: () => Promise<void>): void {
    this.#endings.push(ending);
  }

  async end(): Promise<void> {
    for (const ending of this.#endings) await ending();
    for (const { pid } of this.#children) if (pid !== undefined) kill(-pid);
    await rm(this.top, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Kills a process, or with a negative id a group, unless it has already ended. */
export function kill(id: number): void {
  try {
    process.kill(id, "SIGKILL");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}

async function findFreePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
