import { ExpansionError, inSingleQuotes } from "@x/expand";
import { type ParseOptions, parse, type Statement } from "@x/parser";
import { addEntry, historyOf } from "../shell/history.ts";
import type { Shell } from "../shell/shell.ts";

const event = /!|-?\d+|\?[^?\n]*\??|(?=[$^*:])|[^\s=(:;&|<>)"'$^*]+/.source;
const designator = /:(?:\d+|\^)(?:\*|-(?:\d+|\$)?)?|:-\d+|:?[$^*]/.source;
const modifier = /:(?:g?s\/[^/\n]*\/[^/\n]*\/?|[A-Za-z&])/g;
/** What hides a `!`, or a reference with its event, words and modifiers. */
const token = new RegExp(String.raw`\\.|['"]|(?:\$\{?|\[)!|!(${event})(${designator})?((?:${modifier.source})*)`, "gs");

/** Keeps a top-level command under `set -o history`, and gives what it means once `set -H` has expanded it. */
export function throughHistory(
  shell: Shell,
  text: string,
  statements: Statement[],
  options: ParseOptions,
): Statement[] {
  const line = text.replace(/^\n+|\n$/g, "");
  let expanded = line;
  try {
    if (shell.options.histexpand) expanded = expandHistory(shell, line);
  } catch (error) {
    if (!(error instanceof ExpansionError)) throw error;
    shell.warn(error.message);
    return [];
  }
  addEntry(shell, expanded, true);
  if (expanded === line) return statements;
  shell.writeAside(2, `${expanded}\n`);
  return [...parse(expanded, options).body];
}

/** Replaces `!!`, `!$`, `^old^new` and their kin. Throws an `ExpansionError`. */
export function expandHistory(shell: Shell, line: string): string {
  let quote = "";
  let size = line.length;
  const text = line.replace(/^\^([^^\n]*)\^([^^\n]*)\^?/, "!!:s/$1/$2/");
  return text.replace(token, (written: string, name?: string, words?: string, modifiers = "") => {
    if (written === quote) quote = "";
    else if (quote === "" && (written === "'" || written === '"')) quote = written;
    if (name === undefined || quote === "'") return written;
    const entry = findEvent(shell, name);
    const chosen = words ? chooseWords(entry, words) : entry;
    const result = [...modifiers.matchAll(modifier)].reduce(
      (changed: string, [one]) => modify(shell, changed, one),
      chosen,
    );
    size += result.length;
    shell.budget.require("maxScriptSize", size);
    return result;
  });
}

function findEvent(shell: Shell, name: string): string {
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

function modify(shell: Shell, text: string, written: string): string {
  const [kind, old = "", replacement = ""] = written.slice(1).split("/");
  const slash = text.lastIndexOf("/");
  const dot = text.lastIndexOf(".");
  if (kind === "h") return slash < 0 ? text : text.slice(0, slash);
  if (kind === "t") return text.slice(slash + 1);
  if (kind === "r") return dot < 0 ? text : text.slice(0, dot);
  if (kind === "e") return text.slice(Math.max(0, dot));
  if (kind === "q") return inSingleQuotes(text);
  if (old === "") throw new ExpansionError(`${written}: history modifier is not supported`);
  if (!text.includes(old)) throw new ExpansionError(`${written}: substitution failed`);
  const [first, ...rest] = text.split(old);
  shell.budget.require("maxScriptSize", rest.length * replacement.length * old.length);
  const inserted = replacement.split("&").join(old);
  return first + inserted + rest.join(kind === "gs" ? inserted : old);
}
