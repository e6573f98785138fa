import type { WordPart } from "../tree.ts";
import type { KnownWord } from "./known-words.ts";

/** Where what is found out about variables goes. */
export interface VariableSink {
  read(name: string): void;
  write(name: string): void;
  /** The word names a variable that only a run can tell. */
  unknown(word: KnownWord): void;
}

/** How a builtin names the variables that it sets. */
interface Setter {
  /** Option letters that take an argument, and those whose argument is a name. */
  readonly valued?: string;
  readonly naming?: string;
  /** The range of operands that are names. */
  readonly operands: readonly [from: number, to?: number];
  readonly fallback?: string;
  readonly always?: readonly string[];
}

const DECLARATIONS = new Set(["declare", "typeset", "local", "export", "readonly"]);
const MAPFILE: Setter = { valued: "dnOsuCc", operands: [0, 1], fallback: "MAPFILE" };
const SETTERS = new Map<string, Setter>([
  ...[...DECLARATIONS, "unset"].map((name): [string, Setter] => [name, { operands: [0] }]),
  ["read", { valued: "adinNptu", naming: "a", operands: [0], fallback: "REPLY" }],
  ["mapfile", MAPFILE],
  ["readarray", MAPFILE],
  ["printf", { valued: "v", naming: "v", operands: [0, 0] }],
  ["wait", { valued: "p", naming: "p", operands: [0, 0] }],
  ["getopts", { operands: [1, 2], always: ["OPTARG", "OPTIND"] }],
]);

/** Notes the variables that a builtin names in its arguments. */
export function noteArguments(name: string, args: readonly KnownWord[], sink: VariableSink): void {
  if (name === "let") for (const { value, text } of args) noteArithmetic(value ?? text, sink);
  const setter = SETTERS.get(name);
  if (!setter) return;
  const { letters, named, operands } = readOptions(setter, args);
  const takesFunctions = DECLARATIONS.has(name) || name === "unset";
  if (takesFunctions && /[fF]/.test(letters)) return;
  const onlyShows = DECLARATIONS.has(name) && letters.includes("p");
  const makesReference = DECLARATIONS.has(name) && name !== "export" && letters.includes("n");
  const targets = [...named, ...operands.slice(...setter.operands)];
  for (const word of targets) {
    const variable = (word.value === undefined ? /^[A-Za-z_]\w*(?=[[+=])/ : /^[A-Za-z_]\w*/).exec(word.prefix)?.[0];
    if (variable) sink[onlyShows ? "read" : "write"](variable);
    if (makesReference || (!variable && word.value === undefined)) sink.unknown(word);
  }
  if (targets.length === 0 && setter.fallback) sink.write(setter.fallback);
  for (const variable of setter.always ?? []) sink.write(variable);
}

function readOptions({ valued = "", naming = "" }: Setter, args: readonly KnownWord[]) {
  const named: KnownWord[] = [];
  let letters = "";
  let index = 0;
  while (/^[-+]./.test(args[index]?.prefix ?? "")) {
    const word = args[index++]!;
    if (word.value === "--") break;
    const cluster = [...word.prefix.slice(1)];
    const last = cluster.findIndex((letter) => valued.includes(letter));
    letters += cluster.slice(0, last < 0 ? undefined : last).join("");
    if (last < 0) continue;
    const attached = { ...word, prefix: word.prefix.slice(last + 2), value: word.value?.slice(last + 2) };
    const argument = attached.value === "" ? args[index++] : attached;
    if (argument && naming.includes(cluster[last]!)) named.push(argument);
  }
  return { letters, named, operands: args.slice(index) };
}

/** Arithmetic without its quotes, and with a `$` for each expansion. */
export function outlineOf(parts: readonly WordPart[]): string {
  const outline = (part: WordPart): string => {
    if (part.type === "DoubleQuoted") return outlineOf(part.parts);
    return "value" in part ? part.value : "$";
  };
  return parts.map(outline).join("");
}

const ARITHMETIC_TOKEN = /[\w$][\w$#@]*|\+\+|--|(?:<<|>>|[-+*/%&|^<>=!])?=|\S/g;
const UPDATE = /^(?:\+\+|--|(?:<<|>>|[-+*/%&|^])=)$/;

/** Notes the variables that arithmetic names without a `$`. Tells whether it assigns to a name that is expanded. */
export function noteArithmetic(text: string, sink: Pick<VariableSink, "read" | "write">): boolean {
  const tokens = text.match(ARITHMETIC_TOKEN) ?? [];
  const closing = new Map<number, number>();
  const open: number[] = [];
  tokens.forEach((token, index) => {
    if (token === "[") open.push(index);
    else if (token === "]") closing.set(open.pop() ?? -1, index);
  });
  let assignsToUnknown = false;
  tokens.forEach((token, index) => {
    if (!/^[A-Za-z_$]/.test(token)) return;
    const next = tokens[(closing.get(index + 1) ?? index) + 1] ?? "";
    const writes = next === "=" || UPDATE.test(next) || /^(?:\+\+|--)$/.test(tokens[index - 1] ?? "");
    if (token.includes("$")) assignsToUnknown ||= writes;
    else {
      if (writes) sink.write(token);
      if (next !== "=") sink.read(token);
    }
  });
  return assignsToUnknown;
}
