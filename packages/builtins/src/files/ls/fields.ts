import type { Process, Stat } from "@x/kernel";
import { displayWidth, fileTime, formatMode, formatTime, type Moment, timeZone } from "@x/utility";
import { deviceNumbers, ownerName } from "../describe.ts";
import { allocatedBytes, formatSize } from "../sizes.ts";
import type { Entry } from "./entries.ts";
import type { Settings } from "./settings.ts";

/** One of the columns that come before a name. */
interface Field {
  readonly align: "left" | "right" | "none";
  show(stat: Stat, entry: Entry): string;
  /** For a file that could not be examined; `?` unless set. */
  unknown?(entry: Entry): string;
}

/** Half of a mean Gregorian year. */
const sixMonths = 15_778_476_000;

/** What goes before each name, for any of `entries`, whose widest values set the widths of the columns. */
export function layOutFields(
  process: Process,
  settings: Settings,
  entries: readonly Entry[],
): (entry: Entry) => string {
  const fields = chooseFields(process, settings);
  if (fields.length === 0) return () => "";
  const textOf = (field: Field, entry: Entry): string =>
    entry.stat ? field.show(entry.stat, entry) : (field.unknown?.(entry) ?? "?");
  const widths = fields.map((field) => {
    if (field.align === "none" || settings.format === "commas") return 0;
    process.budget.charge(entries.length);
    return entries.reduce((widest, entry) => Math.max(widest, displayWidth(textOf(field, entry))), 0);
  });
  return (entry) => {
    let line = "";
    for (const [index, field] of fields.entries()) {
      const text = textOf(field, entry);
      const padding = " ".repeat(Math.max(0, widths[index]! - displayWidth(text)));
      line += field.align === "left" ? `${text}${padding} ` : `${padding}${text} `;
    }
    return line;
  };
}

function chooseFields(process: Process, settings: Settings): Field[] {
  const { options, format, blocks, blockScale } = settings;
  const fields: Field[] = [];
  if (options.inode) fields.push({ align: "right", show: ({ inode }) => `${inode}` });
  if (blocks) fields.push({ align: "right", show: (stat) => formatSize(allocatedBytes(stat), blockScale) });
  const context: Field[] = options.context ? [{ align: "left", show: () => "?" }] : [];
  if (format !== "long") return [...fields, ...context];

  const unknownMode = ({ type }: Entry): string => `${formatMode({ type, mode: 0 })[0]}?????????`;
  fields.push({ align: "none", show: formatMode, unknown: unknownMode });
  fields.push({ align: "right", show: ({ links }) => `${links}` });
  const owner: Field = options.numeric
    ? { align: "right", show: (stat) => `${stat.owner}` }
    : { align: "left", show: (stat) => ownerName(process, stat.owner) };
  if (!options.longWithoutOwner) fields.push(owner);
  if (!options.longWithoutGroup && !options.noGroup) fields.push(owner);
  if (options.author) fields.push(owner);
  return [...fields, ...context, sizeField(settings), timeField(process, settings)];
}

function sizeField({ sizeScale }: Settings): Field {
  const show = (stat: Stat, { path }: Entry): string =>
    stat.type === "device" ? deviceNumbers(path, stat).join(", ") : formatSize(stat.size, sizeScale);
  return { align: "right", show };
}

function timeField(process: Process, { time, timeFormats: [old, recent] }: Settings): Field {
  const zone = timeZone(process.env.get("TZ"));
  const now = process.now();
  const format = (layout: string, moment: Moment | number): string =>
    formatTime(layout, moment, zone, { budget: process.budget });
  // A disk's clock can be a little ahead of this one, and a file just written is not from the future.
  const isRecent = (moment: number): boolean => moment > now - sixMonths && moment < now + 1000;
  return {
    align: "none",
    show: (stat) => format(isRecent(stat[time]) ? recent : old, fileTime(stat, time)),
    unknown: () => "?".padStart(format(old, 0).length),
  };
}
