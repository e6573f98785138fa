import { ExpansionError, inSingleQuotes } from "@x/expand";
import { ParseError, type ParseOptions, parse, type Statement, walk } from "@x/parser";
import { addEntry, historyOf } from "../shell/history.ts";
import type { ShellState } from "../shell/state.ts";

const event = /[!#]|-?\d+|\?[^?\n]*\??|(?=[$^*:])|[^\s=(:;&|<>)"'$^*]+/.source;
const designator = /:(?:\d+|\^)(?:\*|-(?:\d+|\$)?)?|:-\d+|:?[$^*]/.source;
const modifier = /:(?:g?s\/[^/\n]*\/[^/\n]*\/?|[A-Za-z&])/g;
/** A `!` that means something else, or a reference with its event, words and modifiers. */
const reference = new RegExp(String.raw`\\.|(?:\$\{?|\[)!|!(${event})(${designator})?((?:${modifier.source})*)`, "gs");
const quickSubstitution = /^\^([^^\n]*)\^([^^\n]*)\^?/;
const blankOrComment = /^[ \t]*(#|$)/;

/**
 * Keeps a top-level command under `set -o history`, and gives what it means once `set -H` has expanded it. If a
 * reference fails it gives `undefined`, and the command is not to run.
 */
export function throughHistory(
  shell: ShellState,
  text: string,
  statements: Statement[],
  options: ParseOptions,
): Statement[] | undefined {
  const lines = text.replace(/\n$/, "").split("\n");
  const leading = lines.findIndex((line) => !blankOrComment.test(line));
  for (const comment of lines.splice(0, leading)) addEntry(shell, comment, false);
  const command = lines.join("\n");
  let expanded = command;
  try {
    if (shell.options.histexpand) expanded = expandHistory(shell, command, options);
  } catch (error) {
    if (!(error instanceof ExpansionError)) throw error;
    shell.warn(error.message);
    return undefined;
  }
  addEntry(shell, expanded, true);
  if (expanded === command) return statements;
  shell.writeAside(2, `${expanded}\n`);
  return [...parse(expanded, options).body];
}

/** Replaces `!!`, `!$`, `^old^new` and their kin. Throws an `ExpansionError`. */
export function expandHistory(shell: ShellState, command: string, options: ParseOptions = {}): string {
  if (!/!|^\^/.test(command)) return command;
  const quick = quickSubstitution.exec(command);
  const text = command.slice(quick?.[0].length);
  const isLiteral = findLiteralText(text, options);
  let expanded = quick ? substitute(shell, findEvent(shell, "!"), quick[1]!, quick[2]!, false) : "";
  let copied = 0;
  for (let match = matchFrom(text, 0); match; ) {
    const [written, name, words, modifiers = ""] = match;
    const next = match.index + (isLiteral[match.index] ? 1 : written.length);
    if (name !== undefined && !isLiteral[match.index]) {
      expanded += text.slice(copied, match.index);
      const entry = name === "#" ? expanded : findEvent(shell, name);
      let result = words ? chooseWords(entry, words) : entry;
      for (const [one] of modifiers.matchAll(modifier)) result = modify(shell, result, one);
      shell.budget.require("maxScriptSize", expanded.length + result.length);
      expanded += result;
      copied = next;
    }
    match = matchFrom(text, isLiteral[match.index] ? isLiteral.indexOf(0, next) : next);
  }
  return expanded + text.slice(copied);
}

function matchFrom(text: string, offset: number): RegExpExecArray | null {
  reference.lastIndex = offset;
  return reference.exec(text);
}

/** Marks the characters of single quotes, comments and here-documents. One more mark, which is 0, stands for the end. */
function findLiteralText(text: string, { extglob, posix, aliases, limits }: ParseOptions): Uint8Array {
  const marks = new Uint8Array(text.length + 1);
  try {
    const script = parse(text, { extglob, posix, aliases, limits, comments: true });
    for (const { start, end } of script.comments ?? []) marks.fill(1, start, end);
    walk(script, (node) => {
      if (node.type === "SingleQuoted" || node.type === "AnsiQuoted") marks.fill(1, node.start, node.end);
      if (node.type !== "HereDocument") return;
      marks.fill(1, node.start, node.end);
      const afterDelimiter = text.indexOf("\n", node.body.end);
      marks.fill(1, node.body.start, afterDelimiter < 0 ? text.length : afterDelimiter);
    });
  } catch (error) {
    // A word of `history -p` need not be a command.
    if (!(error instanceof ParseError)) throw error;
  }
  return marks;
}

function findEvent(shell: ShellState, name: string): string {
  const { entries, base } = historyOf(shell);
  const number = name === "!" || name === "" ? -1 : Number(name);
  const matches = (entry: string): boolean =>
    name.startsWith("?") ? entry.includes(name.replaceAll("?", "")) : entry.startsWith(name);
  const entry = Number.isInteger(number)
    ? entries[number < 0 ? entries.length + number : number - base]
    : entries.findLast(matches);
  if (entry === undefined) throw new ExpansionError(`!${name}: event not found`);
  return entry;
}

function chooseWords(entry: string, written: string): string {
  const words = entry.match(/(?:\\.|'[^']*'|"[^"]*"|[^\s;&|<>()])+|[;&|<>]+|[()]/gs) ?? [];
  const last = words.length - 1;
  const range = written.replace(/^:/, "").replace("^", "1").replace("$", `${last}`);
  if (range === "*") return words.slice(1).join(" ");
  const [from, to = from] = range
    .replace("*", `-${last}`)
    .replace(/-$/, `-${last - 1}`)
    .split("-")
    .map(Number);
  if (from! > last || to! > last) throw new ExpansionError(`${written}: bad word specifier`);
  return words.slice(from, to! + 1).join(" ");
}

function modify(shell: ShellState, text: string, written: string): string {
  const [kind, old = "", replacement = ""] = written.slice(1).split("/");
  const slash = text.lastIndexOf("/");
  const dot = text.lastIndexOf(".");
  if (kind === "h") return slash < 0 ? text : text.slice(0, slash);
  if (kind === "t") return text.slice(slash + 1);
  if (kind === "r") return dot < 0 ? text : text.slice(0, dot);
  if (kind === "e") return text.slice(Math.max(0, dot));
  if (kind === "q") return inSingleQuotes(text);
  if (old === "") throw new ExpansionError(`${written}: history modifier is not supported`);
  return substitute(shell, text, old, replacement, kind === "gs");
}

function substitute(shell: ShellState, text: string, old: string, replacement: string, everywhere: boolean): string {
  if (old === "" || !text.includes(old)) throw new ExpansionError(`:s/${old}/${replacement}/: substitution failed`);
  const [first, ...rest] = text.split(old);
  shell.budget.require("maxScriptSize", rest.length * replacement.length * old.length);
  const inserted = replacement.split("&").join(old);
  return first + inserted + rest.join(everywhere ? inserted : old);
}
