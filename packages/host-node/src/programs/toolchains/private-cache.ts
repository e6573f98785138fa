import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { identityOf, isRunningElsewhere } from "../../disk/process-identity.ts";
import { removeLater } from "../child/helper.ts";

export interface PrivateCache {
  readonly directory: string;
  release(): void;
}

const heldHere = new Set<string>();

/** The project's own cache under `base`. Two overlays cannot share a directory, so a second sandbox gets a second one. */
export function claimPrivateCache(base: string, project: string): PrivateCache {
  const name = createHash("sha256").update(project).digest("hex").slice(0, 16);
  for (let slot = 1; ; slot++) {
    const cache = claim(join(base, `${name}-${slot}`));
    if (!cache) continue;
    writeFileSync(join(cache.directory, "project"), project);
    dropOrphans(base);
    return cache;
  }
}

function claim(directory: string): PrivateCache | undefined {
  if (heldHere.has(directory)) return undefined;
  const [owners, own] = [join(directory, "owners"), identityOf(process.pid)];
  mkdirSync(owners, { recursive: true, mode: 0o700 });
  const release = (): void => {
    heldHere.delete(directory);
    rmSync(join(owners, own), { force: true });
  };
  // Of two that sign at once, at least one sees the other.
  writeFileSync(join(owners, own), "");
  const others = readdirSync(owners).filter((owner) => owner !== own);
  if (others.some(isRunningElsewhere)) return void release();
  for (const ended of others) rmSync(join(owners, ended), { force: true });
  heldHere.add(directory);
  return { directory, release };
}

/** Removes, in the background, the caches of projects that are gone. */
function dropOrphans(base: string): void {
  const dropped = readdirSync(base).flatMap((name) => {
    const directory = join(base, name);
    if (name.includes(".")) return directory;
    try {
      const cache = existsSync(readFileSync(join(directory, "project"), "utf8")) ? undefined : claim(directory);
      if (!cache) return [];
      renameSync(directory, `${directory}.${process.pid}`);
      cache.release();
      return `${directory}.${process.pid}`;
    } catch {
      // Another process is making or removing it.
      return [];
    }
  });
  if (dropped.length > 0) removeLater(dropped);
}
