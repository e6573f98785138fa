// esbuild puts whatever an index re-exports, and any command uses, into what a page downloads at the start. These are
// aliases, and nacre's own commands import `@x/utility/csv` and `@x/utility/parse-date`, which spares a page 4 KB.
import * as csv from "./csv/parser.ts";
import * as dates from "./dates/parse.ts";

export const { CsvError, CsvParser, parseCsv } = csv;
export type CsvError = csv.CsvError;
export type CsvParser = csv.CsvParser;
export type CsvSettings = csv.CsvSettings;

export const { parseDate } = dates;
export type ParsedDate = dates.ParsedDate;
