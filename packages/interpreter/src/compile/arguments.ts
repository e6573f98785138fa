import {
  compileAssignmentValue,
  compileFields,
  compileString,
  type Expansion,
  ExpansionError,
  hasBraces,
  inSingleQuotes,
  type Scalar,
} from "@x/expand";
import { andThen, type Eventually, isTask } from "@x/kernel";
import type { ArrayLiteral, Assignment, SimpleCommand, Word } from "@x/parser";
import { runBuiltin } from "../run/dispatch.ts";
import { traceLine } from "../run/xtrace.ts";
import type { ShellState } from "../shell/state.ts";
import { type ArrayItem, compileArrayLiteral, isAssociative, withPrefix } from "../variables/assign.ts";
import { arrayText, leftSide } from "./assignments.ts";

/** A command's expanded words. */
export type Argv = string[] & { arrays?: Map<number, readonly ArrayItem[]> };

/** The words as xtrace and `$_` show them: `name=(…)` is only its name. */
export function shownWords(argv: Argv): readonly string[] {
  const { arrays } = argv;
  return arrays ? argv.map((word, index) => (arrays.has(index - 1) ? word.replace(/\+?=$/, "") : word)) : argv;
}

export function compileWords(words: SimpleCommand["words"]): (shell: ShellState) => Eventually<Argv> {
  return words.every(isWord) ? compileFields(words) : compileDeclarationWords(words);
}

function isWord(word: Word | Assignment): word is Word {
  return word.type === "Word";
}

function compileDeclarationWords(words: SimpleCommand["words"]): (shell: ShellState) => Eventually<Argv> {
  const steps = words.map((word, index) => {
    if (word.type === "Word") return compilePlainArgument(word);
    const add = compileDeclaration(word);
    const isReadLater =
      word.value.type === "ArrayLiteral" &&
      words.slice(index + 1, index + maxLookAhead).some((later) => mentions(later, word.name));
    return isReadLater
      ? (shell: ShellState, argv: Argv) => andThen(add(shell, argv), () => declareNow(shell, argv))
      : add;
  });
  const add = (shell: ShellState, argv: Argv, from: number): Eventually<Argv> => {
    for (let index = from; index < steps.length; index++) {
      const pending = steps[index]!(shell, argv);
      if (isTask(pending)) return andThen(pending, () => add(shell, argv, index + 1));
    }
    return argv;
  };
  return (shell) => add(shell, [], 0);
}

type AddArgument = (shell: ShellState, argv: Argv) => Eventually<unknown>;

/** Keeps compiling linear in the number of words. */
const maxLookAhead = 64;

function mentions(word: Word | Assignment, name: string): boolean {
  const value = word.type === "Word" ? word : word.value;
  const text = value.type === "Word" ? value.text : arrayText(value);
  return text.includes("$") && text.includes(name);
}

/** Bash assigns a list as soon as it has expanded it, so in `local a=(1 2) n=${#a[@]}` the second word sees it. */
function declareNow(shell: ShellState, argv: Argv): Eventually<void> {
  const builtin = shell.builtins.get(argv[0]!);
  if (!builtin || shell.functions.get(builtin.name)) return;
  const items = argv.arrays!.get(argv.length - 2)!;
  argv.arrays!.delete(argv.length - 2);
  const operand = argv.pop()!;
  const options = argv.filter((word) => /^[-+]/.test(word));
  argv.push(operand.replace(/\+?=$/, ""));
  return andThen(runBuiltin(shell, builtin, [...options, operand], new Map([[options.length, items]])), (result) => {
    if (result < 0) throw new ExpansionError("");
  });
}

function compilePlainArgument(word: Word): AddArgument {
  const expand = compileFields([word]);
  return (shell, argv) => andThen(expand(shell), addFields, argv);
}

function addFields(fields: readonly string[], argv: Argv): void {
  for (const field of fields) argv.push(field);
}

/** An argument of `declare` and its kin that is written as an assignment is expanded as one, without splitting. */
function compileDeclaration(node: Assignment): AddArgument {
  const { name, subscript, append, value } = node;
  if (value.type !== "Word") return compileArrayDeclaration(node, value);
  const prefix = leftSide(node);
  const expand = compileAssignmentValue(value);
  const key: Expansion<string> | undefined = subscript && compileString(subscript);
  const addText = (text: Scalar, argv: Argv): number => argv.push(prefix + text);
  const whole: AddArgument = key
    ? (shell, argv) =>
        andThen(key(shell), (inner) =>
          andThen(expand(shell), (text) => argv.push(`${name}[${inner}]${append ? "+" : ""}=${text}`)),
        )
    : (shell, argv) => andThen(expand(shell), addText, argv);
  if (!hasBraces(value)) return whole;
  // What brace expansion makes are ordinary words.
  const several = compilePlainArgument(withPrefix(prefix, value));
  return (shell, argv) => (shell.options.braceexpand ? several : whole)(shell, argv);
}

function compileArrayDeclaration(node: Assignment, literal: ArrayLiteral): AddArgument {
  const prefix = leftSide(node);
  const expand = compileArrayLiteral(literal);
  return (shell, argv) => {
    const options = argv.filter((word) => word.startsWith("-")).join("");
    const associative = options.includes("A") || (!options.includes("a") && isAssociative(shell, node.name));
    return andThen(expand(shell, associative), (items) => {
      argv.arrays ??= new Map();
      argv.arrays.set(argv.length - 1, items);
      argv.push(prefix);
      return shell.options.xtrace ? traceLine(shell, `${prefix}(${items.map(quoteItem).join(" ")})`) : undefined;
    });
  };
}

function quoteItem(item: ArrayItem): string {
  if (typeof item === "string") return inSingleQuotes(item);
  return `[${inSingleQuotes(item.subscript)}]${item.append ? "+" : ""}=${inSingleQuotes(item.value)}`;
}
