import { encode } from "@x/kernel";
import { escapeUnprintable, isPrintable, quote, quoteForShell, quoteName } from "@x/utility";

export const quotingStyles = [
  "literal",
  "shell",
  "shell-always",
  "shell-escape",
  "shell-escape-always",
  "c",
  "c-maybe",
  "escape",
  "locale",
  "clocale",
] as const;

export type QuotingStyle = (typeof quotingStyles)[number];

export function quoteInStyle(name: string, style: QuotingStyle): string {
  switch (style) {
    case "literal":
      return name;
    case "shell":
      return needsShellQuotes(name) ? quoteRaw(name) : name;
    case "shell-always":
      return quoteRaw(name);
    case "shell-escape":
      return quoteForShell(name);
    case "shell-escape-always":
      return quoteName(name);
    case "c":
      return quoteAsC(name);
    case "c-maybe":
      return name.includes('"') || !isPrintable(name) ? quoteAsC(name) : name;
    case "escape":
      return escapeUnprintable(name.replace(/[\\ ]/g, "\\$&"));
    case "locale":
    case "clocale":
      return quote(name);
  }
}

function quoteAsC(name: string): string {
  return `"${escapeUnprintable(name.replace(/[\\"]/g, "\\$&"))}"`;
}

function needsShellQuotes(name: string): boolean {
  const printable = replaceUnprintable(name, "x");
  return /[\t\n\r]/.test(name) || quoteForShell(printable) !== printable;
}

function quoteRaw(name: string): string {
  return isPrintable(name) ? quoteName(name) : `'${name.replaceAll("'", "'\\''")}'`;
}

export function replaceUnprintable(name: string, replacement = "?"): string {
  return isPrintable(name) ? name : Array.from(name, (one) => (isPrintable(one) ? one : replacement)).join("");
}

/** A path as the path of a `file:` URL. */
export function escapeForUrl(path: string): string {
  const escapeByte = (byte: number): string => `%${byte.toString(16).padStart(2, "0")}`;
  return path.replace(/[^\w./~-]+/g, (run) => Array.from(encode(run), escapeByte).join(""));
}
