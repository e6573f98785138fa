import { listPackages, type Package } from "@x/checks/workspace";

/** The packages that users get: all of them, or those named and what they depend on. */
export function publishedPackages(names: readonly string[] = []): Package[] {
  const all = listPackages(".", ["packages", "apps"]).filter(({ manifest }) => !manifest.private);
  if (names.length === 0) return all;
  const byName = new Map(all.map((found) => [found.manifest.name, found]));
  const wanted = new Set(names);
  for (const name of wanted) {
    const found = byName.get(name);
    if (!found) throw new Error(`${name} is not one of the published packages`);
    for (const [other, range] of Object.entries(found.manifest.dependencies ?? {})) {
      if (range.startsWith("workspace:")) wanted.add(other);
    }
  }
  return all.filter(({ manifest }) => wanted.has(manifest.name));
}

/** What can be imported from a package, such as `@x/fs` and `@x/fs/contract`. */
export function entriesOf({ manifest }: Package): string[] {
  return Object.keys(manifest.exports ?? {}).map((path) => manifest.name + path.slice(1));
}
