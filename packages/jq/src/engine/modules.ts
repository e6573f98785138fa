import { attempt, type Budget, changeInTurns, type Process, parentOf, SystemError, type Task } from "@x/kernel";
import { openInput, readText } from "@x/utility";
import { parseJsonValues } from "../json/parser.ts";
import { JsonError } from "../json/tokens.ts";
import { parseModule } from "../syntax/grammar.ts";
import { type Definition, type Expression, type Import, type Module, ProgramError } from "../syntax/tree.ts";
import { type Fields, type Value, wellFormed } from "../values/value.ts";
import type { Compiler } from "./compiler.ts";
import { define, signatureOf } from "./functions.ts";
import type { Runtime } from "./library.ts";
import { Scope } from "./scope.ts";

const maxImportDepth = 64;

/** A file's text, without a byte order mark. Throws a `SystemError`. */
export function* readFile(process: Process, name: string): Task<string> {
  const input = yield* openInput(process, name);
  try {
    const text = yield* readText(process, input);
    return (yield* changeInTurns(text, wellFormed, process.budget)).replace(/^\ufeff/, "");
  } finally {
    yield* input.close();
  }
}

function constantOf(node: Expression): Value {
  if (node.kind === "constant") return node.value;
  if (node.kind === "array") return (node.body.kind === "comma" ? node.body.items : [node.body]).map(constantOf);
  if (node.kind !== "object") throw new ProgramError("Module metadata must be constant");
  return new Map(node.entries.map(({ key, value }) => [`${constantOf(key)}`, constantOf(value)]));
}

function metadataOf(node: Expression | undefined): Fields {
  const metadata = node ? constantOf(node) : new Map();
  if (metadata instanceof Map) return metadata;
  throw new ProgramError("Module metadata must be an object");
}

function pathOf({ path }: Import): string {
  if (path.kind === "constant") return `${path.value}`;
  throw new ProgramError("Import path must be constant");
}

function definitionsOf({ body }: Module): readonly Definition[] {
  if (body.kind === "identity") return [];
  if (body.kind === "define" && body.body.kind === "identity") return body.definitions;
  throw new ProgramError("library should only have function definitions, not a main expression");
}

function* findFile(
  process: Process,
  name: string,
  extension: string,
  directories: readonly string[],
): Task<{ path: string; text: string }> {
  if (name.split("/").includes(".."))
    throw new ProgramError(`Relative paths to modules may not traverse to parent directories (${name})`);
  for (const directory of directories) {
    const base = `${directory.replace(/^~(?=\/|$)/, () => process.env.get("HOME") ?? "")}/${name}`;
    for (const path of [base + extension, `${base}/${name.split("/").at(-1)}${extension}`]) {
      const text = yield* attempt(readFile(process, path));
      if (!(text instanceof SystemError)) return { path, text };
      if (text.code !== "ENOENT" && text.code !== "ENOTDIR") throw new ProgramError(`${path}: ${text.message}`);
    }
  }
  throw new ProgramError(`module not found: ${name}`);
}

/** An error in an imported file has no place in the main program's text, so it names the file. */
function inFile<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof ProgramError || error instanceof JsonError
      ? new ProgramError(`${error.message} in ${path}`)
      : error;
  }
}

/** The scope that a module's imports give it. `origin` is the module's directory. */
export function* importAll(
  compiler: Compiler,
  runtime: Runtime,
  module: Module,
  origin: string,
  depth = 0,
): Task<Scope> {
  const { process } = runtime;
  if (depth > maxImportDepth) throw new ProgramError("modules import each other in a circle");
  metadataOf(module.metadata);
  let scope = Scope.empty;
  for (const directive of module.imports) {
    const { alias } = directive;
    const metadata = metadataOf(directive.metadata);
    const search = [metadata.get("search") ?? "."].flat().filter((entry) => typeof entry === "string");
    const directories = [
      ...search.map((entry) => (/^[/~]/.test(entry) ? entry : `${origin}/${entry}`)),
      ...runtime.searchPath,
    ];
    const { path, text } = yield* findFile(
      process,
      pathOf(directive),
      alias?.startsWith("$") ? ".json" : ".jq",
      directories,
    );
    if (alias?.startsWith("$")) {
      const value = metadata.get("raw") === true ? text : inFile(path, () => parseJsonValues(text, process.budget));
      scope = scope
        .with(alias, { kind: "constant", value })
        .with(`${alias}::${alias.slice(1)}`, { kind: "constant", value });
      continue;
    }
    const imported = inFile(path, () => parseModule(text, process.budget));
    let inner = yield* importAll(compiler, runtime, imported, parentOf(path), depth + 1);
    for (const definition of definitionsOf(imported)) {
      const signature = signatureOf(definition);
      inner = inFile(path, () => define(compiler, definition, inner));
      if (compiler.problems[0]) throw new ProgramError(`${compiler.problems.splice(0)[0]!.message} in ${path}`);
      scope = scope.with(alias ? `${alias}::${signature}` : signature, inner.find(signature)!);
    }
  }
  return scope;
}

function describeModule(text: string, budget: Budget): Value {
  const module = parseModule(text, budget);
  const dependencies = module.imports.map((directive) => {
    const description = metadataOf(directive.metadata);
    if (directive.alias) description.set("as", directive.alias.replace("$", ""));
    return description.set("is_data", directive.alias?.startsWith("$") ?? false).set("relpath", pathOf(directive));
  });
  return metadataOf(module.metadata).set("deps", dependencies).set("defs", definitionsOf(module).map(signatureOf));
}

/** What `modulemeta` gives. Throws a `ProgramError`. */
export function* moduleMetadata({ process, searchPath }: Runtime, name: string): Task<Value> {
  return describeModule((yield* findFile(process, name, ".jq", searchPath)).text, process.budget);
}
