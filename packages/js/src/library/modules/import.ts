import { dirname } from "node:path";
import { pathToFileURL } from "../node/url.ts";
import { requireResolved } from "./require.ts";
import { resolveModule } from "./resolve.ts";
import { readSource, type Source } from "./source.ts";

/** How the text of a facade reaches the exports that it stands for. */
const linkKey = "nacre.require";
Object.defineProperty(globalThis, Symbol.for(linkKey), { value: requireResolved });

export function resolveImport(specifier: string, parent: string): string {
  return resolveModule(specifier, parent, "import");
}

export function loadImport(path: string): string {
  const source = path.startsWith("node:") || path.endsWith(".json") ? undefined : readSource(path);
  return source?.isModule ? withImportMeta(source) : facadeOf(path);
}

export function withImportMeta({ name, code }: Source): string {
  if (!code.includes("import.meta")) return code;
  const meta = { url: pathToFileURL(name).href, filename: name, dirname: dirname(name) };
  return `Object.assign(import.meta, ${JSON.stringify(meta)});${code}`;
}

/** An ES module with the exports of another kind of module, which must run now for their names to be known. */
function facadeOf(path: string): string {
  const exports = requireResolved(path);
  const names = path.endsWith(".json") ? [] : Object.keys(Object(exports)).filter((name) => name !== "default");
  return [
    `const all = globalThis[Symbol.for("${linkKey}")](${JSON.stringify(path)}); export default all;`,
    ...names
      .map((name) => JSON.stringify(name))
      .map((name, index) => `const _${index} = all[${name}]; export { _${index} as ${name} };`),
  ].join("\n");
}
