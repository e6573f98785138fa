export { jq } from "./command/jq.ts";
export { parseJsonValues } from "./json/parser.ts";
export { toText } from "./json/printer.ts";
export { JsonError } from "./json/tokens.ts";
export type { Value } from "./values/value.ts";
export { yq } from "./yq/lazy.ts";
