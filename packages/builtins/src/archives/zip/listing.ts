import { counted, formatTime, type TimeZone } from "@x/utility";
import { type Entry, methods, percentSaved } from "./directory.ts";

const right = (value: string | number, width: number): string => `${value}`.padStart(width);

/** The table of `unzip -l`, or the wider one of `-v`. */
export function formatListing(entries: readonly Entry[], zone: TimeZone, isWide: boolean, isBare: boolean): string {
  const sum = (key: "size" | "packedSize"): number => entries.reduce((total, entry) => total + entry[key], 0);
  const sizes = (size: number, method: string, packedSize: number): string =>
    `${right(size, 8)}  ${method.padEnd(7)}${right(packedSize, 8)} ${right(percentSaved(size, packedSize), 3)}%`;
  const rows = entries.map(({ name, size, packedSize, method, flags, crc, mtime }) => {
    const time = formatTime("%F %R", mtime, zone);
    const how =
      method === methods.stored
        ? "Stored"
        : method === methods.deflated
          ? `Defl:${"NXFS"[(flags >> 1) & 3]}`
          : `Unk:${method}`;
    return isWide
      ? `${sizes(size, how, packedSize)} ${time} ${crc.toString(16).padStart(8, "0")}  ${name}`
      : `${right(size, 9)}  ${time}   ${name}`;
  });
  const count = counted(entries.length, "file");
  const head = isWide
    ? [
        " Length   Method    Size  Cmpr    Date    Time   CRC-32   Name",
        "--------  ------  ------- ---- ---------- ----- --------  ----",
      ]
    : ["  Length      Date    Time    Name", "---------  ---------- -----   ----"];
  const foot = isWide
    ? [
        `${"--------          -------  ---".padEnd(58)}-------`,
        sizes(sum("size"), "", sum("packedSize")).padEnd(58) + count,
      ]
    : [`${"---------".padEnd(30)}-------`, right(sum("size"), 9).padEnd(30) + count];
  return (isBare ? rows : [...head, ...rows, ...foot]).map((line) => `${line}\n`).join("");
}
