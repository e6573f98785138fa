import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ProgramHost } from "@x/host-node";
import { awaited, type Process, type Task } from "@x/kernel";
import type { ConfinementRequest, Programs } from "../options.ts";
import { homeDirectory, unattended } from "../steps/environment.ts";
import { ToolError } from "../tool-error.ts";
import { answers } from "./engine.ts";
import { distrustOfProject } from "./git-hooks.ts";
import { gitIdentityOf } from "./git-identity.ts";
import { credentialsOf, engineOf, type Grant, interpretersOf, networkOf, socketOf, type User } from "./grants.ts";

export interface HostProgramsOptions {
  /** The project's real path. Each project has caches of its own. */
  readonly root: string;
  /** Where credentials, sockets and the cache directory are looked up. The default is `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
}

/** The programs that each one starts. */
const companionsOf: Readonly<Record<string, readonly string[]>> = {
  cargo: ["rustc"],
  gh: ["git"],
  git: ["gh", "glab", "git-lfs"],
  glab: ["git"],
  npm: ["node"],
  npx: ["node"],
  pnpm: ["node"],
  yarn: ["node"],
  uv: ["python3"],
};

/** A toolbox's `programs`, in the host's sandbox. Nothing of the host's own confinement carries over to them. */
export function hostPrograms(host: ProgramHost, { root, env = process.env }: HostProgramsOptions): Programs {
  if (!host.sandbox) throw new Error("typed tools need a sandbox, and this host runs programs bare");
  const home = env.HOME || homedir();
  // Only bubblewrap can show a file at another path. Otherwise the home is the user's, of which only the binds show.
  const movesPaths = host.sandbox.kind === "bubblewrap";
  const user: User = { env, home, homeInside: movesPaths ? homeDirectory : home };
  const project = createHash("sha256").update(root).digest("hex").slice(0, 16);
  const state = join(env.XDG_CACHE_HOME || join(home, ".cache"), "nacre", "tools", project);

  function* run(process: Process, name: string, { writable, needs, companions }: ConfinementRequest): Task<number> {
    const program = companions[0] ?? name;
    const isPrivileged = needs.includes("credentials") || needs.includes("docker") || program === "docker";
    const cache = join(state, "home");
    mkdirSync(cache, { recursive: true, mode: 0o700 });
    // A file that another tool or a script has left in a home directory could make this program run anything.
    const emptyHome = isPrivileged && movesPaths ? mkdtempSync(join(state, "run-")) : undefined;
    try {
      const grants: Grant[] = [
        { env: unattended },
        isPrivileged ? homeAt(emptyHome, user.homeInside) : homeAt(cache, cache),
        interpretersOf(user, program),
        networkOf(user, needs.includes("network")),
        engineOf(user, program, needs.includes("docker")),
        ...(needs.includes("credentials") ? [credentialsOf(user, program), distrustOfProject(state)] : []),
        program === "git" && !needs.includes("credentials") ? yield* awaited(gitIdentityOf(user, root, state)) : {},
      ];
      const command = host.command(name, {
        writable,
        network: needs.includes("network"),
        companions: [...companions, ...(companionsOf[program] ?? [])],
        binds: grants.flatMap((grant) => grant.binds ?? []),
        env: Object.assign({}, ...grants.map((grant) => grant.env)),
      });
      return yield* command.run(process);
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      yield* process.stderr.write(`nacre: cannot run ${program}: ${error.message}\n`);
      return 126;
    } finally {
      if (emptyHome) rmSync(emptyHome, { recursive: true, force: true });
    }
  }

  const engineFaults = new Map<string, string | undefined>();
  return {
    has: (name) => host.has(name),
    whyNoEngine(name) {
      if (!engineFaults.has(name)) engineFaults.set(name, faultOfEngine(user, name));
      return engineFaults.get(name);
    },
    confine: (name, confinement) => ({ name, external: true, run: (process) => run(process, name, confinement) }),
  };
}

function faultOfEngine(user: User, program: string): string | undefined {
  try {
    const socket = socketOf(user, program);
    return answers(socket) ? undefined : `the engine at ${socket} does not answer`;
  } catch (error) {
    if (error instanceof ToolError) return error.message;
    throw error;
  }
}

function homeAt(directory: string | undefined, at: string): Grant {
  const binds = directory ? [{ host: directory, at, writable: true }] : [];
  return { binds, env: { HOME: at, XDG_CACHE_HOME: join(at, ".cache") } };
}
