import { dirname, join, resolve } from "node:path";
import { withCode } from "../host.ts";
import { readFileSync, realpathSync, statSync } from "../node/fs-sync.ts";
import { fileURLToPath } from "../node/url.ts";
import { builtins } from "./builtins.ts";

type Condition = "import" | "require";

interface Manifest {
  readonly type?: string;
  readonly main?: string;
  readonly exports?: unknown;
}

const extensions = [".js", ".json", ".ts", ".mjs", ".cjs"];

/** The real path of a module, or `node:NAME`. `parent` is the file that asks. */
export function resolveModule(specifier: string, parent: string, condition: Condition): string {
  const bare = specifier.replace(/^node:/, "");
  if (builtins.has(bare)) return `node:${bare}`;
  const name = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
  const directory = resolve(dirname(parent));
  const isPath = /^(\/|\.\.?(\/|$))/.test(name);
  const found = isPath ? findPath(resolve(directory, name)) : findPackage(name, directory, condition);
  if (found) return realpathSync(found);
  const advice = isPath ? "" : `; the built-in modules are ${[...builtins.keys()].join(", ")}`;
  const code = condition === "import" ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND";
  throw withCode(new Error(`Cannot find module '${specifier}'${advice}`), code);
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

function findFile(path: string): string | undefined {
  // TypeScript names a source by the file that it compiles to.
  return [path, ...extensions.map((extension) => path + extension), path.replace(/js$/, "ts")].find(isFile);
}

function findPath(path: string): string | undefined {
  const file = findFile(path);
  if (file) return file;
  const main = join(path, manifestIn(path)?.main ?? "index");
  return findFile(main) ?? findFile(join(main, "index")) ?? findFile(join(path, "index"));
}

function* upFrom(start: string): Generator<string> {
  for (let directory = start; directory !== "/"; directory = dirname(directory)) yield directory;
  yield "/";
}

function findPackage(specifier: string, start: string, condition: Condition): string | undefined {
  const [, name = "", subpath = ""] = /^((?:@[^/]*\/)?[^/]*)(.*)$/s.exec(specifier) ?? [];
  for (const directory of upFrom(start)) {
    const root = join(directory, "node_modules", name);
    const exports = manifestIn(root)?.exports;
    if (exports) {
      const target = findExport(exports, `.${subpath}`, condition);
      return target && findFile(join(root, target));
    }
    const found = findPath(root + subpath);
    if (found) return found;
  }
  return undefined;
}

function findExport(exports: unknown, subpath: string, condition: Condition): string | undefined {
  const hasSubpaths = Object.keys(Object(exports))[0]?.startsWith(".");
  const table: Record<string, unknown> = hasSubpaths ? Object(exports) : { ".": exports };
  if (subpath in table) return chooseTarget(table[subpath], condition);
  for (const pattern of Object.keys(table).sort((a, b) => b.indexOf("*") - a.indexOf("*"))) {
    const [before = "", after] = pattern.split("*");
    if (after === undefined || !subpath.startsWith(before) || !subpath.endsWith(after)) continue;
    const matched = subpath.slice(before.length, subpath.length - after.length);
    return chooseTarget(table[pattern], condition)?.split("*").join(matched);
  }
  return undefined;
}

function chooseTarget(target: unknown, condition: Condition): string | undefined {
  if (typeof target === "string") return target;
  return Object.entries(target ?? {})
    .filter(([key]) => Array.isArray(target) || key === condition || key === "node" || key === "default")
    .map(([, value]) => chooseTarget(value, condition))
    .find((found) => found !== undefined);
}

function manifestIn(directory: string): Manifest | undefined {
  const path = join(directory, "package.json");
  return isFile(path) ? JSON.parse(readText(path)) : undefined;
}

export function readText(path: string): string {
  return String(readFileSync(path, "utf8")).replace(/^\ufeff/, "");
}

/** What a file's extension or its package says it is, if either does. */
export function declaredType(path: string): string | undefined {
  if (/\.m[jt]s$/.test(path)) return "module";
  if (/\.c[jt]s$/.test(path)) return "commonjs";
  for (const directory of upFrom(dirname(path))) {
    const manifest = manifestIn(directory);
    if (manifest) return manifest.type;
  }
  return undefined;
}
