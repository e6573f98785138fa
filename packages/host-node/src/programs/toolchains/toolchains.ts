import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { isWithin } from "@x/kernel";
import { Scratch } from "../files/scratch.ts";
import type { LiveExtras } from "../live/options.ts";
import type { Bind } from "../options.ts";
import { cachesOf } from "./caches.ts";
import { claimPrivateCache } from "./private-cache.ts";
import { type Person, RegistrySettings, type Variables } from "./settings.ts";

export interface ToolchainOptions {
  /** The project's real path. */
  readonly project: string;
  /** The script's home. */
  readonly home: string;
  /** Where the shell has directories of the host, and their real paths. Nothing is shown in or over one. */
  readonly mounted: readonly string[];
  /** The text of git's configuration, and of the patterns that it ignores everywhere. */
  readonly git: { readonly config: string; readonly ignores: string };
  /** As in `ProgramOptions`. */
  readonly scratch?: string | undefined;
  /** The default is `process.env`. */
  readonly env?: Variables | undefined;
}

export type Toolchains = Required<Pick<LiveExtras, "binds" | "layered" | "env" | "temporary" | "close">>;

/**
 * Gives one sandbox the person's caches and settings.
 *
 * A cache is shown at the host's own path, which pnpm records in `node_modules` and cargo in what it has built. What
 * programs write there goes to the project's private cache, so nothing that runs outside the sandbox ever reads it.
 * Settings take the place of the system's, so that those which a script writes in its home still win.
 */
export function prepareToolchains({
  project,
  home,
  mounted,
  git,
  scratch,
  env = process.env,
}: ToolchainOptions): Toolchains {
  const person = personOf(env);
  const registries = new RegistrySettings(person);
  const caches = cachesOf(person, registries, project);
  const base = join(env.XDG_CACHE_HOME || join(person.home, ".cache"), "nacre/caches");
  const { directory, release } = claimPrivateCache(base, project);
  const settings = Scratch.in(scratch).newDirectory();
  const isFree = (path: string): boolean => !mounted.some((mount) => isWithin(path, mount) || isWithin(mount, path));

  const binds: Bind[] = registries.authorities().flatMap((host) => (isFree(host) ? { host } : []));
  const layered: { host: string; at: string; directory: string }[] = [];
  const share = (host: string, wanted: string): string => {
    mkdirSync(host, { recursive: true });
    binds.push({ host, at: isFree(wanted) ? wanted : host, writable: true });
    return binds.at(-1)!.at!;
  };
  const show = (name: keyof typeof caches): string => {
    const at = caches[name];
    if (!isFree(at) || !existsSync(at)) return share(join(directory, name, "upper"), at);
    layered.push({ host: at, at, directory: join(directory, name) });
    return at;
  };

  const pnpm = { "store-dir": show("pnpmStore"), "cache-dir": show("pnpm") };
  const gitconfig = `[core]\nexcludesFile = /etc/gitignore\n${git.config}`;
  const files = { ...registries.files(pnpm), "etc/gitconfig": gitconfig, "etc/gitignore": git.ignores };
  writeFiles(settings, files);
  for (const name of Object.keys(files))
    if (name.startsWith("etc/")) binds.push({ host: join(settings, name), at: `/${name}` });
  share(join(settings, "pnpm"), join(home, ".config/pnpm"));
  for (const name of ["npm", "npx", "cargoRegistry", "cargoGit"] as const) show(name);
  const variables = {
    GIT_CONFIG_SYSTEM: "/etc/gitconfig",
    NPM_CONFIG_GLOBALCONFIG: "/etc/npmrc",
    GOENV: "/etc/go.env",
    // npm and cargo write beside their caches too.
    NPM_CONFIG_CACHE: share(join(settings, "npm"), dirname(caches.npm)),
    CARGO_HOME: share(join(settings, "cargo"), person.cargoHome),
    pnpm_config_store_dir: pnpm["store-dir"],
    COREPACK_HOME: show("corepack"),
    PIP_CACHE_DIR: show("pip"),
    UV_CACHE_DIR: show("uv"),
    GOMODCACHE: show("goModules"),
    GOCACHE: show("goBuild"),
  };
  return { binds, layered, env: { ...registries.variables(), ...variables }, temporary: [settings], close: release };
}

function personOf(env: Variables): Person {
  const home = env.HOME || homedir();
  const configHome = env.XDG_CONFIG_HOME || join(home, ".config");
  return { env, home, configHome, cargoHome: env.CARGO_HOME || join(home, ".cargo") };
}

function writeFiles(directory: string, files: Readonly<Record<string, string>>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
}
