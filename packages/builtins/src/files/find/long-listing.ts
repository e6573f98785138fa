import { encode, type Task, type Writer } from "@x/kernel";
import { formatMode, formatTime, timeZone, type WalkEntry } from "@x/utility";
import { deviceNumbers, ownerName } from "../describe.ts";
import { allocatedBytes } from "../sizes.ts";
import type { Predicate, Search } from "./search.ts";

const hour = 3_600_000;
const sixMonths = 180 * 24 * hour;
const namedEscapes = new Map([...'\\\n\b\r\t\f "'].map((character, index) => [character, '\\nbrtf "'[index]!]));

/** `-ls`. A column widens for good when a value does not fit. */
export function listLong(search: Search, output: Writer): Predicate {
  const widths = [9, 6, 10, 3, -8, -8, 8];
  return (entry) => listEntry(search, output, widths, entry);
}

function* listEntry({ process, startTime }: Search, output: Writer, widths: number[], entry: WalkEntry): Task<boolean> {
  const stat = yield* entry.stat();
  const owner = ownerName(process, stat.owner);
  const size =
    stat.type === "device"
      ? deviceNumbers(entry.path, stat)
          .map((n) => `${n}`.padStart(3))
          .join(", ")
      : stat.size;
  const values = [stat.inode, allocatedBytes(stat) / 1024, formatMode(stat), stat.links, owner, owner, size];
  const columns = values.map((value, index) => {
    const width = widths[index]!;
    const text = width < 0 ? `${value}`.padEnd(-width) : `${value}`.padStart(width);
    widths[index] = Math.sign(width) * text.length;
    return text;
  });
  const recent = stat.mtime >= startTime - sixMonths && stat.mtime <= startTime + hour;
  const time = formatTime(recent ? "%b %e %H:%M" : "%b %e  %Y", stat.mtime, timeZone(process.env.get("TZ")));
  const target = stat.type === "symlink" ? ` -> ${escapeName(yield* process.files.readLink(entry.path))}` : "";
  yield* output.write(`${columns.join(" ")} ${time} ${escapeName(entry.path)}${target}\n`);
  return true;
}

function escapeName(name: string): string {
  return name.replace(/[^!#-[\]-~]/gu, (character) => {
    const named = namedEscapes.get(character);
    if (named) return `\\${named}`;
    return Array.from(encode(character), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  });
}
