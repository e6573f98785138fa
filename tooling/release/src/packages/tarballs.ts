import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Package } from "@x/checks/workspace";
import { execute } from "../execute.ts";

export function tarballOf({ manifest: { name, version } }: Package, directory: string): string {
  return resolve(directory, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);
}

/**
 * Packs built packages, in place of any of ours that the directory held. pnpm does the packing, since it turns
 * `workspace:` and `catalog:` into ranges and adds the root's licence.
 */
export async function pack(packages: readonly Package[], directory: string): Promise<void> {
  mkdirSync(directory, { recursive: true });
  for (const name of readdirSync(directory)) if (/^x-.*\.tgz$/.test(name)) rmSync(join(directory, name));
  const filters = packages.map(({ manifest }) => `--filter=${manifest.name}`);
  await execute(["pnpm", ...filters, "pack", "--pack-destination", resolve(directory)]);
}
