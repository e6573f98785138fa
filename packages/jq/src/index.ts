export { jq } from "./command/jq.ts";
export { parseJsonValues } from "./json/parser.ts";
export { toText as jsonToText } from "./json/printer.ts";
export { JsonError } from "./json/tokens.ts";
export type { Value as JsonValue } from "./values/value.ts";
