import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execute } from "../execute.ts";
import { snapshotCheckout } from "../installs/snapshot.ts";
import { publishedPackages } from "./published.ts";

/** Tries the next release in a copy of the checkout. */
export async function checkVersioning(scratch: string): Promise<string> {
  const changesets = readdirSync(".changeset")
    .filter((name) => name.endsWith(".md"))
    .map((name) => readFileSync(join(".changeset", name), "utf8"));
  const bumpsOf = (name: string): string[] =>
    changesets.flatMap((text) => new RegExp(`^["']${name}["']: *(\\w+)`, "m").exec(text)?.[1] ?? []);

  const cwd = await snapshotCheckout(scratch);
  if (changesets.length > 0) await execute([resolve("node_modules/.bin/changeset"), "version"], { cwd });
  let raised = 0;
  for (const { directory, manifest } of publishedPackages()) {
    const { name } = manifest;
    const bumps = bumpsOf(name);
    assert(
      bumps.length > 0 || existsSync(join(directory, "CHANGELOG.md")),
      `${name} is new, and no changeset names it`,
    );
    const { version } = JSON.parse(readFileSync(join(cwd, directory, "package.json"), "utf8"));
    if (bumps.length > 0) assert.notEqual(version, manifest.version, `${name} keeps its version`);
    const sameMajor = Number.parseInt(version, 10) === Number.parseInt(manifest.version, 10);
    assert(sameMajor || bumps.includes("major"), `${name} would be ${version}, which no changeset asks for`);
    if (version !== manifest.version) raised++;
  }
  return `changeset version raises ${raised} packages`;
}
