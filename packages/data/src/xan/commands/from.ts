import { JsonError, type JsonValue, jsonToText, parseJsonValues } from "@x/jq";
import { awaited, type Budget, patiently, readAll, toTask } from "@x/kernel";
import { choice, eachField, Failure, flag, integer, readText, text, UsageFailure } from "@x/utility";
import { encodingFault } from "../../encoding.ts";
import { defineSubcommand } from "../subcommand.ts";
import { openFile, type Row } from "../table.ts";

const formats = ["json", "ndjson", "jsonl", "txt", "xlsx"] as const;

function parseRecords(source: string, budget: Budget): readonly JsonValue[] {
  try {
    const values = parseJsonValues(source, budget);
    return values.length === 1 && Array.isArray(values[0]) ? values[0] : values;
  } catch (error) {
    throw error instanceof JsonError ? new Failure(`invalid JSON: ${error.message}`) : error;
  }
}

/** Arrays are rows as they stand. Objects get a column for each key that any of them has, in the order first seen. */
function* rowsOfRecords(records: readonly JsonValue[], budget: Budget): Generator<Row> {
  const cell = (value: JsonValue | undefined): string =>
    value === undefined || value === null ? "" : jsonToText(value, budget);
  if (records.every((record) => Array.isArray(record))) {
    for (const record of records) yield record.map(cell);
    return;
  }
  const objects = records.map((record, index) => {
    if (!(record instanceof Map))
      throw new Failure(`record ${index + 1} is not an object; give all objects, or all arrays`);
    return record;
  });
  const keys = [...new Set(objects.flatMap((object) => [...object.keys()]))];
  yield keys;
  for (const object of objects) yield keys.map((key) => cell(object.get(key)));
}

function* rowsOfLines(header: string, source: string): Generator<Row> {
  yield [header];
  if (source !== "") for (const line of eachField(source.replace(/\r?\n$/, ""), /\r?\n/g)) yield [line];
}

export const from = defineSubcommand({
  name: "from",
  summary: "convert another format to CSV",
  usage: "[FILE]",
  operands: [0, 1],
  options: {
    format: choice("-f, --format=FORMAT", `one of ${formats.join(", ")}; the file's extension unless given`, formats),
    column: text("-c, --column=NAME", "for txt, the name of the column", { default: "value" }),
    sheetName: text("--sheet-name=NAME", "for xlsx, the sheet to convert"),
    sheetIndex: integer("--sheet-index=N", "the same, counted from 0; the first unless given", { min: 0 }),
    listSheets: flag("--list-sheets", "for xlsx, print the names of the sheets"),
  },
  *run(job, options, [file = "-"]) {
    const { process } = job;
    const format = options.format ?? formats.find((extension) => file.toLowerCase().endsWith(`.${extension}`));
    if (!format) throw new UsageFailure(`give the format with -f: one of ${formats.join(", ")}`);
    const input = yield* openFile(process, file);
    if (format === "xlsx") {
      const { convertWorkbook } = yield* awaited(import("../workbook.ts"));
      return yield* convertWorkbook(job, yield* readAll(process, input), options);
    }
    const source = (yield* readText(process, input)).replace(/^\ufeff/, "");
    const fault = encodingFault(source);
    if (fault) throw new Failure(`${file}: ${fault}`);
    if (format === "txt") return yield* job.writeAll(rowsOfLines(options.column, source));
    const records = yield* toTask(patiently(process.budget, parseRecords, source, process.budget));
    yield* job.writeAll(rowsOfRecords(records, process.budget));
  },
});
