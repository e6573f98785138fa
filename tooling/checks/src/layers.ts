import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { parseSync } from "oxc-parser";
import { listPackages, type Package } from "./workspace.ts";

/** A package imports only from the rows above its own. Apps and tooling lie below them all. */
const rows: readonly (readonly string[])[] = [
  ["parser", "codecs"],
  ["kernel", "schema"],
  ["pattern", "diff"],
  ["fs"],
  ["utility", "review"],
  ["expand"],
  ["permit"],
  ["interpreter"],
  ["builtins", "awk", "jq", "net", "translate"],
  ["data"],
  ["shell"],
  ["bridge"],
  ["host-node", "host-browser", "agents"],
  ["sqlite", "js", "python", "git", "tools", "store"],
  ["workspace"],
  ["compat", "toolbox"],
  ["mcp"],
  ["cli"],
];

const scope = "@x/";

function rowOf(name: string): number {
  return rows.findIndex((row) => row.some((member) => scope + member === name));
}

/** Whether the package must run where there is no Node. */
function isPortable(name: string): boolean {
  return ["@x/host-browser", "@x/agents"].includes(name) || (rowOf(name) >= 0 && rowOf(name) <= rowOf("@x/shell"));
}

/** Every import and dependency in the workspace that breaks the layers. */
export function checkLayers(root: string): string[] {
  const packages = listPackages(root, ["packages", "apps", "tooling"]);
  return packages.flatMap((owner) => [
    ...checkManifest(owner),
    ...sourcesOf(root, owner).flatMap((file) =>
      importsOf(join(root, file)).flatMap((specifier) => {
        const fault = judgeImport(owner, file, specifier, packages);
        return fault ? `${file}: imports ${specifier}, ${fault}` : [];
      }),
    ),
  ]);
}

function checkManifest(owner: Package): string[] {
  const { name, dependencies, peerDependencies, optionalDependencies } = owner.manifest;
  const file = `${owner.directory}/package.json`;
  if (isLayered(owner) && rowOf(name) < 0) return [`${file}: ${name} has no row in the table of layers`];
  return Object.keys({ ...dependencies, ...peerDependencies, ...optionalDependencies })
    .filter((other) => other.startsWith(scope) && !mayUse(owner, other))
    .map((other) => `${file}: depends on ${other}, which is not in a row above ${name}`);
}

function isLayered({ directory }: Package): boolean {
  return directory.startsWith("packages/");
}

function mayUse(owner: Package, other: string): boolean {
  return !isLayered(owner) || (rowOf(other) >= 0 && rowOf(other) < rowOf(owner.manifest.name));
}

/** Tests may use any layer and Node, but they too reach another package only through its exports. */
function judgeImport(
  owner: Package,
  file: string,
  specifier: string,
  packages: readonly Package[],
): string | undefined {
  const { name } = owner.manifest;
  const inTest = file.endsWith(".test.ts") || file.startsWith(`${owner.directory}/test/`);
  if (specifier.startsWith(".")) {
    const inside = posix.join(posix.dirname(file), specifier).startsWith(`${owner.directory}/`);
    return inside ? undefined : "which lies outside its package";
  }
  if (specifier.startsWith("node:") || isBuiltin(specifier)) {
    return isPortable(name) && !inTest ? `but ${name} must run without Node` : undefined;
  }
  if (!specifier.startsWith(scope)) return undefined;
  const other = specifier.split("/", 2).join("/");
  const exported = packages.find(({ manifest }) => manifest.name === other)?.manifest.exports ?? {};
  if (!(`.${specifier.slice(other.length)}` in exported)) return `which ${other} does not export`;
  return inTest || mayUse(owner, other) ? undefined : `which is not in a row above ${name}`;
}

function sourcesOf(root: string, { directory }: Package): string[] {
  return [`${directory}/src`, `${directory}/test`]
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`))
    .filter((file) => /\.[cm]?[jt]s$/.test(file));
}

function importsOf(path: string): string[] {
  const text = readFileSync(path, "utf8");
  const { staticImports, staticExports, dynamicImports } = parseSync(path, text).module;
  const specifiers = [
    ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports.flatMap(({ entries }) => entries.flatMap(({ moduleRequest }) => moduleRequest?.value ?? [])),
    ...dynamicImports.flatMap(
      ({ moduleRequest: { start, end } }) => /^["'`](.*)["'`]$/.exec(text.slice(start, end))?.[1] ?? [],
    ),
  ];
  return [...new Set(specifiers)];
}
