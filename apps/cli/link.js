// Turns a module into a plain function, because a script's bytecode can be saved after it has run, with all that it
// compiled. On Node 24, `nacre -c 'cat FILE'` takes 115 ms so, and 167 ms as modules under Node's compile cache.
import { parseSync } from "oxc-parser";

/** The function takes what load.ts gives it, and returns the exports. An import is a copy, so no export may change. */
export function toFunction(source) {
  const { program, module } = parseSync("module.mjs", source);
  const imports = program.body.filter(({ type }) => type === "ImportDeclaration");
  const exports = program.body.filter(({ type }) => type === "ExportNamedDeclaration");
  const edits = [
    ...[...imports, ...exports].map(({ start, end }) => ({ start, end, text: ";" })),
    ...module.dynamicImports.map(({ start }) => ({ start, end: start + "import".length, text: "importModule" })),
  ];
  const body = edits
    .sort((one, other) => other.start - one.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), source);
  const fields = exports.flatMap(({ specifiers }) => specifiers).map((one) => `${one.exported.name}:${one.local.name}`);
  return `function(require,importModule){"use strict";${imports.map(toRequire).join("")}${body}\nreturn{${fields}}}`;
}

/** Only Node's own modules are imported by default, and each of those is its own default. */
function toRequire({ source, specifiers }) {
  const named = specifiers.filter((one) => one.imported).map((one) => `${one.imported.name}:${one.local.name}`);
  const whole = specifiers.filter((one) => !one.imported).map((one) => one.local.name);
  return `const ${[`{${named}}`, ...whole].map((pattern) => `${pattern}=require(${source.raw})`)};`;
}
