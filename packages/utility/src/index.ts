export { type ParsedDate, parseDate } from "./dates/parse.ts";
export { defineUtility, requireOperands, type Utility, type UtilityDefinition } from "./define-utility.ts";
export { type FollowMode, type Walk, WalkEntry, type WalkFailure, type WalkVerdict, walkTree } from "./files/walk.ts";
export { copyBytes, eachInput, Input, type InputMessages, openInput, ReadError } from "./input/inputs.ts";
export { LineReader } from "./input/line-reader.ts";
export { readLines, readText, TextReader } from "./input/text.ts";
export { Failure, UsageFailure, warn } from "./messages/failure.ts";
export { escapeUnprintable, isPrintable, quote, quoteName, quoteNameIfNeeded } from "./messages/quote.ts";
export { applyMode, formatMode, formatPermissions, type ModeChanges, parseMode } from "./modes.ts";
export {
  type Choices,
  choice,
  counter,
  flag,
  integer,
  lastOf,
  list,
  matchChoice,
  type NumberSettings,
  type Option,
  type OptionForm,
  type OptionSettings,
  type OptionTable,
  type OptionValues,
  parsed,
  size,
  text,
  unsupported,
  type ValueSettings,
} from "./options/declare.ts";
export { formatHelp, type Manual } from "./options/help.ts";
export { parseInteger, parseSize } from "./options/numbers.ts";
export { type GivenOption, OptionParser, type ParsedArguments, type ParseSettings } from "./options/parse.ts";
