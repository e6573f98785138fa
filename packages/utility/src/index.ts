export { formatCsvRow } from "./csv/format.ts";
export { localTime, type Moment } from "./dates/calendar.ts";
export { compareFileTimes, fileTime, timesOf } from "./dates/file-times.ts";
export { formatTime } from "./dates/format.ts";
export { bareZoneName, namedZone, type TimeZone, timeOnClock, timeZone } from "./dates/zones.ts";
export { defineUtility, requireOperands, type Utility } from "./define-utility.ts";
export { obstacleToEdit, type TextEdit } from "./files/editing.ts";
export { type FollowMode, type Walk, WalkEntry, type WalkFailure, type WalkVerdict, walkTree } from "./files/walk.ts";
export { eachField, splitFields, splitIntoLines } from "./input/fields.ts";
export { copyBytes, eachInput, Input, type InputMessages, openInput, ReadError, tryInput } from "./input/inputs.ts";
export { LineReader } from "./input/line-reader.ts";
export { readLines, readText, TextReader } from "./input/text.ts";
export { isCLocale } from "./locale.ts";
export { counted } from "./messages/counted.ts";
export { Failure, orFail, UsageFailure, warn } from "./messages/failure.ts";
export {
  escapeUnprintable,
  isPrintable,
  quote,
  quoteForShell,
  quoteName,
  quoteNameIfNeeded,
} from "./messages/quote.ts";
export { applyMode, formatMode, formatPermissions, type ModeChanges, parseMode } from "./modes.ts";
export {
  choice,
  counter,
  flag,
  integer,
  lastOf,
  list,
  matchChoice,
  type Option,
  type OptionForm,
  type OptionTable,
  type OptionValues,
  parsed,
  size,
  text,
  unsupported,
} from "./options/declare.ts";
export { formatHelp, type Manual } from "./options/help.ts";
export { parseDuration, parseInteger, parseSize } from "./options/numbers.ts";
export { type GivenOption, OptionParser } from "./options/parse.ts";
export { CsvError, CsvParser, parseCsv, parseDate } from "./parsers.ts";
export {
  type Conversion,
  formatInteger,
  padField,
  readConversion,
  type WrittenConversion,
} from "./printf/conversion.ts";
export { splitEchoOptions } from "./printf/echo.ts";
export { byteAsText, expandEscapes } from "./printf/escapes.ts";
export { formatFloat } from "./printf/floats.ts";
export { type BinaryFloat, type LongDouble, roundLongDouble, scanLongDouble } from "./printf/long-double.ts";
export { formatPrintf, formatPrintfInTurns, type PrintfContext, type PrintfResult } from "./printf/printf.ts";
export { evaluateTest, type TestContext } from "./test/evaluate.ts";
export { compareFiles, testFile } from "./test/files.ts";
export { commandLineOfTool, kebabCase } from "./tool-names.ts";
export { characterWidth, displayWidth } from "./width.ts";
