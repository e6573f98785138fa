import { encode, type Process, type Stat } from "@x/kernel";
import { formatMode, formatTime, isPrintable, timeZone } from "@x/utility";
import { ownerName } from "../describe.ts";
import type { Options } from "./options.ts";
import type { Branch } from "./scan.ts";

const sixMonths = 6 * 31 * 86_400_000;

export function showSize(size: number, { human, si }: Options): string {
  if (!human && !si) return `${size}`.padStart(11);
  const base = si ? 1000 : 1024;
  let power = 0;
  while (size >= base ** (power + 1)) power++;
  const value = size / base ** power;
  return (power === 0 ? `${size}` : value.toFixed(value >= 10 ? 0 : 1) + (si ? "kMGTP" : "KMGTP")[power - 1]).padStart(
    4,
  );
}

function showTime(process: Process, stat: Stat, { byChange, timeFormat }: Options): string {
  const time = byChange ? stat.ctime : stat.mtime;
  const isRecent = time < process.now() + 1000 && time > process.now() - sixMonths;
  const format = timeFormat ?? (isRecent ? "%b %e %H:%M" : "%b %e  %Y");
  return formatTime(format, time, timeZone(process.env.get("TZ")), { budget: process.budget });
}

/** The facts that the options ask for, under their keys in JSON. */
function factsOf(process: Process, { stat, size }: Branch, options: Options): [key: string, text: string][] {
  const facts: [string, string][] = [];
  if (options.mode) facts.push(["prot", formatMode(stat)]);
  for (const key of ["user", "group"] as const)
    if (options[key]) facts.push([key, ownerName(process, stat.owner).padEnd(8)]);
  if (options.size || options.human || options.si || options.sums) facts.push(["size", showSize(size, options)]);
  if (options.date || options.timeFormat !== undefined) facts.push(["time", showTime(process, stat, options)]);
  return facts;
}

function showName(name: string, { raw, questionMarks, quoted }: Options): string {
  const replace = (character: string): string =>
    questionMarks ? "?" : Array.from(encode(character), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  const shown =
    raw || isPrintable(name) ? name : Array.from(name, (one) => (isPrintable(one) ? one : replace(one))).join("");
  return quoted ? `"${shown}"` : shown;
}

function markOf(stat: Stat | undefined, { classify, directoriesOnly }: Options): string {
  if (!classify || !stat) return "";
  if (stat.type === "directory") return directoriesOnly ? "" : "/";
  if (stat.type === "fifo") return "|";
  return stat.type === "file" && stat.mode & 0o111 ? "*" : "";
}

export function textLabel(process: Process, branch: Branch, options: Options): string {
  const { name, path, target, resolved, note } = branch;
  const facts = factsOf(process, branch, options).map(([, text]) => text);
  const names = [options.fullPath ? path : name, ...(target ? [target] : [])].map((one) => showName(one, options));
  return `${facts.length > 0 ? `[${facts.join(" ")}]  ` : ""}${names.join(" -> ")}${markOf(resolved, options)}${note ? `  [${note}]` : ""}`;
}

/** An object without its closing brace. */
export function jsonLabel(process: Process, branch: Branch, options: Options): string {
  const { name, path, target, stat, size, note } = branch;
  const facts = factsOf(process, branch, options).map(([key, text]) => [
    key,
    key === "size" && !options.human && !options.si ? size : text.trim(),
  ]);
  const type = stat.type === "symlink" ? "link" : stat.type.replace("device", "char");
  const mode = options.mode ? stat.mode.toString(8).padStart(4, "0") : undefined;
  return JSON.stringify({
    type,
    name: options.fullPath ? path : name,
    target,
    mode,
    ...Object.fromEntries(facts),
    error: note,
  }).slice(0, -1);
}
