import { Budget } from "@x/kernel";
import {
  type Command,
  ParseError,
  parse,
  printCommand,
  type SimpleCommand,
  type Statement,
  type WordPart,
} from "@x/parser";
import { compileGlob, escapeGlob } from "@x/pattern";
import type { Action } from "@x/permit";
import { anyCommand, leftOut, type Subject, type Translation, withoutCondition } from "./rules.ts";

const isName = (word = ""): boolean => /^[^/\s\p{C}]+$/u.test(word);

/** Commands that start with these words. nacre knows a command by its name, so a path is looked for in the script. */
export function commandsStartingWith([first = "", ...rest]: readonly string[], action: Action): Subject[] {
  const name = first.slice(first.lastIndexOf("/") + 1);
  if (!isName(name)) return [];
  if (name === first || action !== "allow") return [{ kind: "argv-vec", vec: [name, ...rest] }];
  const predicate = ({ words: [written] }: SimpleCommand, argv: readonly string[]): boolean =>
    written?.type === "Word" && written.text === first && rest.every((word, index) => argv[index + 1] === word);
  return [{ kind: "ast-pred", predicate }];
}

/** Commands whose text passes a test. One that restricts sees both the expanded words and the script's own. */
export function commandsWhose(test: (text: string) => boolean, action: Action): Subject[] {
  const expanded: Subject = { kind: "argv-glob", glob: "*", when: (argv) => test(argv.join(" ")) };
  return action === "allow" ? [expanded] : [expanded, writtenAs(test)];
}

function writtenAs(test: (text: string) => boolean): Subject {
  return { kind: "ast-pred", predicate: (node) => test(printCommand(node)) };
}

/**
 * Commands that fit a pattern of shell text, in which each of `wildcards` means what it does in a glob. A final ` *`
 * also stands for nothing at all.
 */
export function commandsLike(pattern: string, action: Action, wildcards: "*" | "*?" = "*"): Translation {
  if (pattern === "*") return { subjects: [anyCommand] };
  const commands = commandsIn(pattern);
  const last = commands.at(-1);
  if (last && last.type !== "SimpleCommand") return leftOut("it describes no single command");
  if (last && commands.length > 1) {
    const { subjects } = commandsLike(pattern.slice(last.start, last.end), action, wildcards);
    return withoutCondition(action, subjects, "commands are judged one by one, and only its last is looked for");
  }
  const words = last && plainWords(last);
  const hasPath = words?.[0]?.includes("/") ?? false;
  const toGlobs = (text: string): string[] => {
    const glob = [...text].map((one) => (wildcards.includes(one) ? one : escapeGlob(one))).join("");
    return glob.endsWith(" *") ? [glob.slice(0, -2), glob] : [glob];
  };
  if (!words || (hasPath && action === "allow")) return { subjects: [writtenLike(toGlobs(spaced(pattern)))] };

  const named = words.with(0, words[0]!.slice(words[0]!.lastIndexOf("/") + 1));
  const head = named.slice(0, -1);
  const isPrefix = named.at(-1) === "*" && isName(head[0]) && !head.some((word) => /[*?]/.test(word));
  if (isPrefix) return { subjects: commandsStartingWith(head, action) };
  // Without its directory, a name such as `./scripts/*` would be every command's.
  if (hasPath && /[*?]/.test(named[0]!)) return { subjects: [writtenLike(toGlobs(spaced(pattern)))] };
  return { subjects: toGlobs(named.join(" ")).map((glob) => ({ kind: "argv-glob", glob })) };
}

function writtenLike(globs: readonly string[]): Subject {
  const compiled = globs.map((glob) => compileGlob(glob));
  return writtenAs((text) => compiled.some((glob) => glob.matches(spaced(text), new Budget())));
}

/** A redirection means the same with and without blanks around its operator. */
function spaced(text: string): string {
  return text.replace(/ *([<>]+) */g, " $1 ").trim();
}

/** Clients save prefixes that end inside quotes, and those hold no command. */
function commandsIn(pattern: string): Command[] {
  try {
    return parse(pattern).body.flatMap(commandsOf);
  } catch (error) {
    if (error instanceof ParseError) return [];
    throw error;
  }
}

function commandsOf(node: Statement): readonly Command[] {
  if (node.type === "Background") return commandsOf(node.body);
  if (node.type === "AndOr") return node.operands.flatMap(commandsOf);
  return node.type === "Pipeline" ? node.commands : [node];
}

/** The words without their quotes, if the command is nothing but words that need no variable. */
function plainWords({ assignments, redirections, words }: SimpleCommand): string[] | undefined {
  const texts = words.map((word) => (word.type === "Word" && word.text[0] !== "~" ? textOf(word.parts) : undefined));
  const isPlain = assignments.length + redirections.length === 0 && !texts.includes(undefined);
  return isPlain && /[^/]$/.test(texts[0] ?? "") ? (texts as string[]) : undefined;
}

function textOf(parts: readonly WordPart[]): string | undefined {
  const texts = parts.map((part) => ("value" in part ? part.value : "parts" in part ? textOf(part.parts) : undefined));
  return texts.includes(undefined) ? undefined : texts.join("");
}
