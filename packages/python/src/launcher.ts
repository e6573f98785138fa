import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Guest, spawnGuest } from "@x/bridge";
import { findSandbox } from "@x/host-node";
import type { PythonOptions } from "./commands.ts";
import { type Installation, install, isWhole } from "./unpack.ts";

export type Settings = PythonOptions & { readonly memoryBytes: number };

const idleMs = 60_000;
const spareDelayMs = 50;
/** What Node and the compiled interpreter need beside Python's own memory. */
const overheadBytes = 768 * 2 ** 20;
const prlimit = "/usr/bin/prlimit";

/** A process serves one run and is killed. To be warm is to have the next one started already. */
class Launcher {
  readonly installation: Installation;
  readonly #spawn: () => Guest;
  #spare: { readonly guest: Guest; readonly expiry: NodeJS.Timeout } | undefined;
  #used = false;

  constructor(installation: Installation, argv: readonly string[], sandboxed: boolean) {
    this.installation = installation;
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
export async function findLauncher(settings: Settings): Promise<Launcher | string> {
  const { memoryBytes, sandbox, bubblewrap, path, packages } = settings;
  const key = JSON.stringify([memoryBytes, sandbox === "none", bubblewrap, path, packages]);
  const making = launchers.get(key) ?? makeLauncher(settings).catch((error: Error) => error.message);
  launchers.set(key, making);
  const launcher = await making;
  if (typeof launcher === "string" || isWhole(launcher.installation)) return launcher;
  if (launchers.get(key) === making) launchers.delete(key);
  return findLauncher(settings);
}

async function makeLauncher(settings: Settings): Promise<Launcher | string> {
  const [installation, sandbox] = await Promise.all([
    install(settings.packages ?? []),
    settings.sandbox === "none" ? undefined : findSandbox(settings),
  ]);
  const { home, packages } = installation;
  const readable = [home, ...packages.filter((directory) => !directory.startsWith(home))];
  const node = [
    process.execPath,
    process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission",
    ...readable.map((directory) => `--allow-fs-read=${directory}`),
    "--disallow-code-generation-from-strings",
    "--no-warnings",
    "--stack-size=4000",
    `--max-old-space-size=${Math.ceil(settings.memoryBytes / 2 ** 20)}`,
    join(home, "main.mjs"),
    home,
    ...packages,
  ];
  // Python can reach JavaScript, whose buffers are not in the memory that it reports.
  const capped = existsSync(prlimit)
    ? [prlimit, `--data=${settings.memoryBytes + overheadBytes}`, "--core=0", "--"]
    : [];
  if (!sandbox) return new Launcher(installation, [...capped, ...node], false);
  if (!sandbox.available) {
    return `Python needs an OS sandbox: ${sandbox.reason}. To do without, give sandbox: "none" or --os-sandbox none`;
  }
  const { file, args } = sandbox.wrap(node, { binds: readable.map((host) => ({ host })) });
  return new Launcher(installation, [...capped, file, ...args], true);
}
