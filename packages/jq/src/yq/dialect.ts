import { awaited, type Budget, type Task } from "@x/kernel";
import { compileGlob } from "@x/pattern";
import { keysOf } from "../builtins/collections.ts";
import { applyFormat } from "../builtins/formats.ts";
import { Search } from "../builtins/regexes.ts";
import { standardLibrary } from "../builtins/standard.ts";
import { textual } from "../builtins/strings.ts";
import { computed, streaming } from "../engine/filter.ts";
import { type Builtins, definitions, type Library, pure, type Runtime, waiting } from "../engine/library.ts";
import { toText } from "../json/printer.ts";
import { jqLexicon } from "../syntax/scanner.ts";
import { call, constant, type Expression } from "../syntax/tree.ts";
import { equals } from "../values/compare.ts";
import { raise } from "../values/errors.ts";
import { formatNumber } from "../values/numbers.ts";
import { add, type Operation, operations, reserveText } from "../values/operators.ts";
import { isContainer, isNumber, typeOf, type Value } from "../values/value.ts";
import type { Format, Style } from "./formats/format.ts";
import { json } from "./formats/json.ts";
import { formats } from "./formats/registry.ts";
import { requireModestSize } from "./formats/size.ts";
import { csv, tsv } from "./formats/tables.ts";
import { readDocumentText } from "./reading.ts";

/** The documents, as a program sees them. */
export interface Position {
  readonly current: { readonly file: number; readonly document: number };
  readonly count: number;
  /** Makes a document the current one. */
  visit(index: number): Value;
}

const plainStyle: Style = { indent: 2, pretty: false, unwrap: false, separator: undefined };
const tags = { null: "!!null", boolean: "!!bool", number: "!!int", string: "!!str", array: "!!seq", object: "!!map" };

function tagOf(value: Value): string {
  return isNumber(value) && !/^-?\d+$/.test(formatNumber(value)) ? "!!float" : tags[typeOf(value)];
}

/** A string on the right may have `*` for any text. */
function matches(left: Value, right: Value, budget: Budget): boolean {
  if (typeof left !== "string" || typeof right !== "string" || !right.includes("*")) return equals(left, right, budget);
  return compileGlob(right.replace(/[\\[\]()]/g, "\\$&")).matches(left, budget);
}

function plus(left: Value, right: Value, budget: Budget): Value {
  if (left === null || right === null) return left ?? right;
  if (Array.isArray(left) && !Array.isArray(right)) return add(left, [right], budget);
  const joinsText =
    (typeof left === "string" || typeof right === "string") && !isContainer(left) && !isContainer(right);
  return joinsText ? add(toText(left, budget), toText(right, budget), budget) : add(left, right, budget);
}

function times(left: Value, right: Value, budget: Budget): Value {
  if (left === null || right === null) return left ?? right;
  return Array.isArray(left) && Array.isArray(right) ? right : operations["*"](left, right, budget);
}

function mergeAppending(left: Value, right: Value, budget: Budget, depth = 0): Value {
  budget.require("maxNesting", depth);
  if (Array.isArray(left) && Array.isArray(right)) return add(left, right, budget);
  if (!(left instanceof Map && right instanceof Map)) return right;
  budget.charge(left.size + right.size);
  const merged = new Map(left);
  for (const [key, value] of right) merged.set(key, mergeAppending(left.get(key) ?? null, value, budget, depth + 1));
  return merged;
}

/** Go's `sub` replaces every match, and expands `$1` and `${name}`. */
function replaceAll(input: Value, budget: Budget, pattern: Value, template: Value): Value {
  const search = new Search(input, pattern, "g", budget);
  let [result, copied] = ["", 0];
  for (const match of search.matches()) {
    const expand = (_: string, braced?: string, bare?: string): string => {
      const name = braced ?? bare;
      if (name === undefined) return "$";
      return `${(/^\d+$/.test(name) ? match.group(Number(name)) : search.named(match).get(name)) ?? ""}`;
    };
    result +=
      search.text.slice(copied, match.start) + toText(template, budget).replace(/\$(?:\{(\w+)\}|(\w+)|\$)/g, expand);
    budget.require("maxStringSize", result.length);
    copied = match.end;
  }
  reserveText(result.length + search.text.length - copied, budget);
  return result + search.text.slice(copied);
}

function* fromYaml({ process }: Runtime, text: Value): Task<Value> {
  const yaml = yield* awaited(formats.yaml());
  return (yield* yaml.decode(toText(text, process.budget), process.budget, plainStyle))[0]?.value ?? null;
}

function encodeWith(format: Format, value: Value, budget: Budget, indent: Value = 2): string {
  requireModestSize(value, budget);
  return format.encode(value, budget, { ...plainStyle, indent: Math.min(Number(toText(indent, budget)), 16) });
}

/** Where the Go yq departs from jq's syntax: `.[]` forgives a scalar, `env(NAME)`, and a comma between the arguments of `sub`. */
function rewrite(node: Expression): Expression {
  if (node.kind === "iterate") return { ...node, optional: true };
  if (node.kind !== "call" || node.args.length !== 1) return node;
  const argument = node.args[0]!;
  if (/^(str)?env$/.test(node.name) && argument.kind === "call") return call(node.name, constant(argument.name));
  return node.name === "sub" && argument.kind === "comma" ? { ...node, args: argument.items } : node;
}

function builtinsAt(position: Position, yaml: Format): Builtins {
  const inline = new Map<Value, Format>([
    ["csv", csv],
    ["tsv", tsv],
    ["yaml", yaml],
  ]);
  return {
    "type/0": pure(tagOf),
    "tag/0": pure(tagOf),
    "keys/0": pure(keysOf),
    "sub/2": pure(replaceAll),
    "upcase/0": textual("upcase needs a string", (text) => text.toUpperCase()),
    "downcase/0": textual("downcase needs a string", (text) => text.toLowerCase()),
    "document_index/0": () => computed(() => position.current.document),
    "file_index/0": () => computed(() => position.current.file),
    "_documents/0": ({ machine }) =>
      streaming((_input, trail, _frame, emit) => {
        machine.later(() => position.visit(0));
        machine.count(position.count, (index) => emit(position.visit(index), trail));
      }),
    "from_yaml/0": waiting(fromYaml),
    "to_yaml/0": pure((input, budget) => encodeWith(yaml, input, budget)),
    "to_json/1": pure((input, budget, indent) =>
      indent === 0 ? applyFormat(input, budget, "json") : encodeWith(json, input, budget, indent),
    ),
    "load_str/1": waiting(({ process }, _, name) =>
      readDocumentText(process, typeof name === "string" ? name : raise("load needs a file's name")),
    ),
    "format/1": pure((input, budget, name) => {
      const format = inline.get(name);
      if (!format) return applyFormat(input, budget, name);
      return encodeWith(format, input, budget).slice(0, format === yaml ? undefined : -1);
    }),
    ...definitions(`
      def strenv($name): $ENV[$name] // "";
      def env($name): $ENV[$name] // error("value for env variable '\\($name)' not provided in env()") | from_yaml;
      def envsubst: gsub("\\\\$(?:\\\\{(?<braced>\\\\w+)(?::-(?<fallback>[^}]*))?\\\\}|(?<bare>\\\\w+))"; ($ENV[.braced // .bare] | select(. != "")) // .fallback // "");
      def load($name): load_str($name) | from_yaml;
      def to_json: to_json(2);
      def from_json: fromjson;
      def to_string: tostring;
      def to_number: tonumber;
      def kind: {array: "seq", object: "map"}[_kind] // "scalar";
      def di: document_index;
      def documentIndex: document_index;
      def fi: file_index;
      def fileIndex: file_index;
      def filename: input_filename;
      def with(target; change): target |= change;
      def filter(test): map(select(test));
      def any_c(test): any(test);
      def all_c(test): all(test);
      def explode(target): target |= (tojson | fromjson);
      def sort_keys(target): target |= if _kind == "object" then to_entries | sort_by(.key) | from_entries end;
      def pick($keys): . as $whole | if _kind == "array" then [.[$keys[]]] else reduce ($keys[] | select(in($whole))) as $key ({}; .[$key] = $whole[$key]) end;
      def omit($keys): del(.[$keys[]]);
    `),
  };
}

/** jq's language with the habits of the Go yq. */
export function yqLibrary(position: Position, yaml: Format): Library {
  return {
    builtins: new Map([...standardLibrary.builtins, ...Object.entries(builtinsAt(position, yaml))]),
    lexicon: [["ireduce", /ireduce\b/y], ["field", /\.[a-z_]\w*(?:[-/]\w+)*/iy], ["operator", /\*\+/y], ...jqLexicon],
    operations: new Map<string, Operation>([
      ["==", matches],
      ["!=", (left, right, budget) => !matches(left, right, budget)],
      ["+", plus],
      ["*", times],
      ["*+", mergeAppending],
    ]),
    rewrite,
  };
}
