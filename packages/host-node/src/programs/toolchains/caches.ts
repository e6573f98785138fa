import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Person, RegistrySettings } from "./settings.ts";

/**
 * Where each toolchain keeps what it has fetched or built. Only these directories are shown, and never the ones
 * around them, which hold tokens and logs.
 */
export function cachesOf({ env, home, cargoHome }: Person, settings: RegistrySettings, project: string) {
  const isMac = process.platform === "darwin";
  const caches = env.XDG_CACHE_HOME || join(home, ".cache");
  const platformCaches = isMac ? join(home, "Library/Caches") : caches;
  const data = env.XDG_DATA_HOME || join(home, isMac ? "Library" : ".local/share");
  const first = (...given: unknown[]): string | undefined =>
    given
      .map((path) => (typeof path === "string" ? path.replace(/^~(?=\/)/, () => home) : ""))
      .find((path) => path.startsWith("/"));
  const npm = first(env.npm_config_cache, env.NPM_CONFIG_CACHE, settings.npm.cache) ?? join(home, ".npm");
  const goPath = first(env.GOPATH?.split(":")[0], settings.go.GOPATH) ?? join(home, "go");
  const pnpmStore = first(env.npm_config_store_dir, settings.pnpmStore, storeAbove(project));
  return {
    npm: join(npm, "_cacache"),
    npx: join(npm, "_npx"),
    pnpmStore: pnpmStore ?? join(first(env.PNPM_HOME) ?? join(data, "pnpm"), "store"),
    pnpm: join(platformCaches, "pnpm"),
    corepack: first(env.COREPACK_HOME) ?? join(caches, "node/corepack"),
    pip: first(env.PIP_CACHE_DIR) ?? join(platformCaches, "pip"),
    uv: first(env.UV_CACHE_DIR) ?? join(caches, "uv"),
    cargoRegistry: join(cargoHome, "registry"),
    cargoGit: join(cargoHome, "git"),
    goModules: first(env.GOMODCACHE, settings.go.GOMODCACHE) ?? join(goPath, "pkg/mod"),
    goBuild: first(env.GOCACHE, settings.go.GOCACHE) ?? join(platformCaches, "go-build"),
  };
}

/** For a project on another disk than the home directory, pnpm keeps a store at the top of that disk. */
function storeAbove(directory: string): string | undefined {
  const parent = dirname(directory);
  if (parent === directory) return undefined;
  return existsSync(join(parent, ".pnpm-store")) ? join(parent, ".pnpm-store") : storeAbove(parent);
}
