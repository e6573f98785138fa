import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findSandbox, type Guest, spawnGuest } from "@x/host-node";
import type { PythonOptions } from "./commands.ts";

export type Settings = PythonOptions & { readonly memoryBytes: number };

const idleMs = 60_000;
const spareDelayMs = 50;
/** What Node and the compiled interpreter need beside Python's own memory. */
const overheadBytes = 768 * 2 ** 20;
const prlimit = "/usr/bin/prlimit";

/** A process serves one run and is killed. To be warm is to have the next one started already. */
class Launcher {
  readonly #spawn: () => Guest;
  #spare: { readonly guest: Guest; readonly expiry: NodeJS.Timeout } | undefined;
  #used = false;

  constructor(argv: readonly string[], sandboxed: boolean) {
    this.#spawn = () => spawnGuest(argv, { sandboxed });
  }

  take(): Guest {
    const guest = this.#takeSpare() ?? this.#spawn();
    // A program that runs Python only once should not have a second one competing with it.
    if (this.#used) this.#startSpare();
    this.#used = true;
    return {
      ...guest,
      release: (exited) => {
        guest.release(exited);
        // Later, and so never if the program is about to end.
        setTimeout(() => this.#startSpare(), spareDelayMs).unref();
      },
    };
  }

  #takeSpare(): Guest | undefined {
    const spare = this.#spare;
    this.#spare = undefined;
    clearTimeout(spare?.expiry);
    return spare?.guest;
  }

  #startSpare(): void {
    this.#spare ??= {
      guest: this.#spawn(),
      expiry: setTimeout(() => this.#takeSpare()?.release(false), idleMs).unref(),
    };
  }
}

const launchers = new Map<string, Promise<Launcher | string>>();

/** The launcher that every shell with these settings shares, or why there can be none. */
export function findLauncher(settings: Settings): Promise<Launcher | string> {
  const key = JSON.stringify([settings.memoryBytes, settings.sandbox === "none", settings.bubblewrap, settings.path]);
  const launcher = launchers.get(key) ?? makeLauncher(settings);
  launchers.set(key, launcher);
  return launcher;
}

async function makeLauncher(settings: Settings): Promise<Launcher | string> {
  const own = realpathSync(fileURLToPath(new URL("sandbox", import.meta.url)));
  const pyodide = dirname(realpathSync(fileURLToPath(import.meta.resolve("pyodide"))));
  const node = [
    process.execPath,
    process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission",
    ...[own, pyodide].map((directory) => `--allow-fs-read=${join(directory, "*")}`),
    "--disallow-code-generation-from-strings",
    "--no-warnings",
    "--stack-size=4000",
    `--max-old-space-size=${Math.ceil(settings.memoryBytes / 2 ** 20)}`,
    join(own, "main.mjs"),
    pyodide,
  ];
  // Python can reach JavaScript, whose buffers are not in the memory that it reports.
  const capped = existsSync(prlimit)
    ? [prlimit, `--data=${settings.memoryBytes + overheadBytes}`, "--core=0", "--"]
    : [];
  if (settings.sandbox === "none") return new Launcher([...capped, ...node], false);
  const sandbox = await findSandbox(settings);
  if (!sandbox.available) {
    return `Python needs an OS sandbox: ${sandbox.reason}. To do without, give sandbox: "none" or --os-sandbox none`;
  }
  const { file, args } = sandbox.wrap(node, { binds: [{ host: own }, { host: pyodide }] });
  return new Launcher([...capped, file, ...args], true);
}
