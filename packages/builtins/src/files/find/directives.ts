import { andThen, attempt, type Eventually, type Stat, SystemError, type Task } from "@x/kernel";
import { fileTime, formatMode, formatTime, timeZone, type WalkEntry } from "@x/utility";
import { ownerName } from "../describe.ts";
import { allocatedBytes } from "../sizes.ts";
import { fileSystemType, typeLetters } from "./file-tests.ts";
import type { Search } from "./search.ts";

/** The text of one `%` directive of `-printf`, before its width is applied. */
export type Directive = (entry: WalkEntry, search: Search) => Eventually<string>;

function fromStat(show: (stat: Stat, search: Search) => string | number): Directive {
  return (entry, search) => andThen(entry.stat(), (stat) => `${show(stat, search)}`);
}

/** GNU find shows ten digits of a second wherever it shows seconds. */
const timeFormats: ReadonlyMap<string, string> = new Map([
  ["@", "%s.%N0"],
  ["+", "%Y-%m-%d+%T.%N0"],
  ["S", "%S.%N0"],
  ["T", "%T.%N0"],
  ["X", "%T.%N0"],
]);
const defaultTimeFormat = "%a %b %e %T.%N0 %Y";

export const timeFields: Readonly<Record<string, "atime" | "ctime" | "mtime">> = { A: "atime", C: "ctime", T: "mtime" };

/** `%Tk` and its like, or with no `letter` the form of C's `ctime`. */
export function timeDirective(field: "atime" | "ctime" | "mtime", letter?: string): Directive {
  const format = letter === undefined ? defaultTimeFormat : (timeFormats.get(letter) ?? `%${letter}`);
  return fromStat((stat, { process }) => formatTime(format, fileTime(stat, field), timeZone(process.env.get("TZ"))));
}

/** Where the last name starts. Trailing slashes belong to it. */
function nameStart({ path, name }: WalkEntry): number {
  return name === "/" ? 0 : path.lastIndexOf(name);
}

function leadingDirectories(entry: WalkEntry): string {
  const start = nameStart(entry);
  if (entry.name === "/") return "";
  return start === 0 ? "." : entry.path.slice(0, start - 1);
}

function startingPoint(entry: WalkEntry): string {
  let root = entry;
  while (root.parent) root = root.parent;
  return root.path;
}

function* targetLetter(entry: WalkEntry, { process }: Search): Task<string> {
  const stat = entry.type === "symlink" ? yield* attempt(process.files.stat(entry.path)) : entry;
  if (!(stat instanceof SystemError)) return typeLetters[stat.type];
  return stat.code === "ELOOP" ? "L" : stat.code === "ENOENT" || stat.code === "ENOTDIR" ? "N" : "?";
}

const owner = fromStat((stat, { process }) => ownerName(process, stat.owner));
const ownerNumber = fromStat((stat) => stat.owner);

export const directives: ReadonlyMap<string, Directive> = new Map<string, Directive>([
  ["p", (entry) => entry.path],
  ["P", (entry) => entry.relativePath],
  ["f", (entry) => entry.path.slice(nameStart(entry))],
  ["h", leadingDirectories],
  ["H", startingPoint],
  ["d", (entry) => `${entry.depth}`],
  ["y", (entry) => typeLetters[entry.type]],
  ["Y", targetLetter],
  ["l", (entry, { process }) => (entry.type === "symlink" ? process.files.readLink(entry.path) : "")],
  ["F", () => fileSystemType],
  ["s", fromStat((stat) => stat.size)],
  ["b", fromStat((stat) => allocatedBytes(stat) / 512)],
  ["k", fromStat((stat) => allocatedBytes(stat) / 1024)],
  ["S", fromStat((stat) => (stat.size === 0 ? 1 : Number((allocatedBytes(stat) / stat.size).toPrecision(6))))],
  ["m", fromStat((stat) => stat.mode.toString(8))],
  ["M", fromStat(formatMode)],
  ["n", fromStat((stat) => stat.links)],
  ["i", fromStat((stat) => stat.inode)],
  ["D", fromStat((stat) => stat.device)],
  ["u", owner],
  ["g", owner],
  ["U", ownerNumber],
  ["G", ownerNumber],
  ["a", timeDirective("atime")],
  ["c", timeDirective("ctime")],
  ["t", timeDirective("mtime")],
]);
