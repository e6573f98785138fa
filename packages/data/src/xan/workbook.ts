import { awaited, concatBytes, decode, type Process, type Task, turn } from "@x/kernel";
import { Failure, warn } from "@x/utility";
import { readSheets, Unzip, UnzipInflate, zipSync } from "../read-excel-file.ts";
import type { Job } from "./subcommand.ts";

interface SheetChoice {
  readonly sheetName: string | undefined;
  readonly sheetIndex: number | undefined;
  readonly listSheets: boolean;
}

const usedParts = /^xl\/(?:(?:worksheets\/)?[^/]+\.xml|_rels\/workbook\.xml\.rels)$/;
/** Deflate expands about a thousandfold at most, so this bounds what one step makes. */
const stepLength = 4096;
/** What the library's strings and cells cost, for each byte of XML. */
const bytesPerByte = 4;

/** A whole archive ends with a record of its own, and a comment of up to 64 KiB. */
function isCutShort(archive: Uint8Array): boolean {
  return decode(archive.subarray(0, 2)) === "PK" && !decode(archive.subarray(-(2 ** 16 + 22))).includes("PK\x05\x06");
}

/** Unpacks the parts that hold the cells, by what they really expand to, whatever the archive declares. */
function* unpack(process: Process, archive: Uint8Array): Task<Map<string, Uint8Array[]>> {
  const { budget } = process;
  const parts = new Map<string, Uint8Array[]>();
  let size = 0;
  let fault: unknown;
  const unzip = new Unzip((file) => {
    if (!usedParts.test(file.name)) return;
    const chunks: Uint8Array[] = [];
    parts.set(file.name, chunks);
    file.ondata = (error, chunk) => {
      fault ??= error;
      if (error) return;
      chunks.push(chunk);
      size += chunk.length;
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < archive.length && !fault; start += stepLength) {
    const before = size;
    try {
      unzip.push(archive.subarray(start, start + stepLength), start + stepLength >= archive.length);
    } catch (error) {
      fault = error;
    }
    budget.require("maxArchiveBytes", size);
    budget.require("maxStringSize", size);
    process.hold(bytesPerByte * (size - before));
    if (budget.tick((stepLength + size - before) >> 4)) yield turn;
  }
  if (fault || isCutShort(archive)) throw new Failure("the workbook is damaged or cut short");
  if (parts.has("xl/workbook.xml")) return parts;
  throw new Failure(
    "this is not an xlsx workbook; one that is xls, ods or encrypted must be saved as xlsx or CSV first",
  );
}

const rowOrCell = /<(?:[^\s<>:]*:)?(row|c)(?=[\s/>])([^<]*)/g;

/** The library fills in every cell above and to the left of the last, so a tiny sheet can need billions. */
function* holdGrid(process: Process, xml: string): Task<void> {
  let [rows, columns] = [0, 0];
  for (const [, tag, rest] of xml.matchAll(rowOrCell)) {
    if (tag === "row") rows++;
    for (const [, reference] of rest!.matchAll(/[\s:"']r\s*=\s*["']([^"']*)/g)) {
      const [, letters, row] = /^([A-Z]{0,3})(\d{1,7})$/.exec(reference!) ?? [];
      if (!row) throw new Failure(`the workbook has a cell at '${reference!.slice(0, 20)}', which is no address`);
      const isEmpty = /^[^>]*\/>$/.test(rest!);
      rows = Math.max(rows, Number(row));
      if (!isEmpty)
        columns = Math.max(
          columns,
          [...letters!].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
        );
    }
    if (process.budget.tick(4)) yield turn;
  }
  process.hold(rows * (64 + 12 * columns));
}

/** Programs other than spreadsheets write a formula without its value. One that gives text may give an empty one. */
const unsavedFormula = /<c (?![^<>]{0,200}t="str")[^<>]{0,200}><f[^<>]{0,200}>[^<]*<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/;

/** Makes an archive that the library can read with no surprises, and without inflating, which it does in workers. */
function* repack(process: Process, archive: Uint8Array): Task<Uint8Array> {
  const parts: Record<string, Uint8Array> = {};
  for (const [name, chunks] of yield* unpack(process, archive)) {
    const xml = new TextDecoder().decode(concatBytes(chunks));
    yield* holdGrid(process, xml);
    if (unsavedFormula.test(xml))
      yield* warn(process, `${name} has formulas whose values were never saved; their cells are empty`);
    // The library would read an error such as #N/A as an empty cell, which a sum then skips.
    parts[name] = new TextEncoder().encode(xml.replace(/ t="e"(?=[^<>]{0,200}>)/g, ' t="str"'));
  }
  return zipSync(parts, { level: 0 });
}

/** Excel keeps 15 digits, and the rest of what it stores is noise, as in 0.30000000000000004. */
function readNumber(text: string): string {
  return /^-?\d+$/.test(text) || !Number.isFinite(Number(text)) ? text : `${Number(Number(text).toPrecision(15))}`;
}

/** Excel stores a time or a duration as a date counted from this one, and its real dates are sound from March 1900. */
const [dayZero, firstDate] = [Date.UTC(1899, 11, 30) / 1000, Date.UTC(1900, 2, 1) / 1000];

/** A date is written as in ISO 8601, to the second. */
function writeCell(cell: unknown): string {
  if (!(cell instanceof Date)) return `${cell ?? ""}`;
  const seconds = Math.round(cell.getTime() / 1000);
  const moment = new Date(seconds * 1000).toJSON()?.replace(".000Z", "") ?? "#VALUE!";
  if (!(seconds >= dayZero && seconds < firstDate)) return moment.replace("T00:00:00", "");
  return `${Math.floor((seconds - dayZero) / 3600)}`.padStart(2, "0") + moment.slice(-6);
}

export function* convertWorkbook(job: Job, archive: Uint8Array, choice: SheetChoice): Task<void> {
  const { process } = job;
  const { sheetName, sheetIndex, listSheets } = choice;
  const stored = new Blob([(yield* repack(process, archive)) as Uint8Array<ArrayBuffer>]);
  const result = yield* awaited(
    readSheets(stored, { trim: false, parseNumber: readNumber }).catch((error: Error) => error),
  );
  if (result instanceof Error) throw new Failure(`the workbook cannot be read: ${result.message}`);
  // A sheet that is a chart has no data.
  const sheets = result.filter(({ data }) => data);
  const names = sheets.map(({ sheet }) => sheet);
  if (listSheets) return yield* job.print(names.map((name) => `${name}\n`).join(""));
  const chosen = sheets[sheetName === undefined ? (sheetIndex ?? 0) : names.indexOf(sheetName)];
  const listing = names.map((name) => JSON.stringify(name)).join(", ");
  if (!chosen) throw new Failure(`there is no such sheet; there are ${listing}`);
  if ((sheetName ?? sheetIndex) === undefined && sheets.slice(1).some(({ data }) => data.length > 0)) {
    yield* warn(process, `this is the first of the sheets ${listing}; choose one with --sheet-name`);
  }
  // The table starts at the first row and the first column that have anything.
  const rows = chosen.data.filter((row) => row.some((cell) => cell !== null));
  const margin = rows.reduce(
    (least, row) =>
      Math.min(
        least,
        row.findIndex((cell) => cell !== null),
      ),
    Infinity,
  );
  for (const row of rows) yield* job.writeAll([row.slice(margin).map(writeCell)]);
}
