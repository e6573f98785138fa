import { compileQuoted } from "@x/expand";
import { type Eventually, hostName, isWithin, nameOf } from "@x/kernel";
import { ParseError, parseQuotedText } from "@x/parser";
import type { ShellState } from "../shell/state.ts";
import { formatNow } from "./time.ts";

const timeFormats: ReadonlyMap<string, string> = new Map([
  ["d", "%a %b %d"],
  ["t", "%H:%M:%S"],
  ["T", "%I:%M:%S"],
  ["@", "%I:%M %p"],
  ["A", "%H:%M"],
]);

// biome-ignore format: a table
const fixedEscapes: ReadonlyMap<string, string> = new Map([
  ["a", "\x07"], ["e", "\x1b"], ["n", "\n"], ["r", "\r"], ["h", hostName], ["H", hostName], ["l", "tty"],
  ["v", "5.2"], ["V", "5.2.15"], ["!", "1"], ["#", "0"], ["$", "$"], ["[", ""], ["]", ""],
]);

/** Decodes a prompt's backslash escapes, and then expands it as if in double quotes. */
export function expandPrompt(shell: ShellState, prompt: string): Eventually<string> {
  const expands = shell.options.promptvars || shell.options.posix;
  if (/[$`\\]/.test(prompt)) shell.budget.require("maxArgumentSize", prompt.length);
  const text = prompt.replace(/\\([0-7]{3}|D\{[^}]*\}?|.)/gs, (written, code: string) => {
    if (code === "\\") return "\\";
    if (/^[0-7]{3}$/.test(code)) return String.fromCharCode(Number.parseInt(code, 8) & 0xff).replace("\0", "");
    const value = escapeValue(shell, code);
    return value === undefined ? written : expands ? value.replace(/[$`\\]/g, "\\$&") : value;
  });
  if (!expands || !/[$`\\]/.test(text)) return text;
  try {
    return compileQuoted(parseQuotedText(text))(shell);
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    shell.warn(error.message);
    return text;
  }
}

function escapeValue(shell: ShellState, code: string): string | undefined {
  const format = code.startsWith("D{") ? code.slice(2).replace(/\}$/, "") || "%X" : timeFormats.get(code);
  if (format !== undefined) return formatNow(shell, format);
  if (code === "u") return shell.process.user.name;
  if (code === "s") return nameOf(shell.name);
  if (code === "j") return `${shell.jobs.table.length}`;
  if (code !== "w" && code !== "W") return fixedEscapes.get(code);
  const directory = shell.variables.text("PWD") ?? shell.directory;
  const home = shell.variables.text("HOME") ?? "/";
  if (code === "W" && directory !== home) return nameOf(directory) || "/";
  const start = home.length > 1 && isWithin(directory, home) ? "~" : "";
  return (
    start + trimPath(directory.slice(start ? home.length : 0), Number(shell.variables.text("PROMPT_DIRTRIM")), start)
  );
}

/** Keeps the last `count` names, if an ellipsis is shorter than the rest. */
function trimPath(path: string, count: number, start: string): string {
  const ellipsis = start ? "/..." : "...";
  const kept = count >= 1 ? `/${path.split("/").slice(-count).join("/")}` : path;
  return path.length - kept.length > ellipsis.length ? ellipsis + kept : path;
}
