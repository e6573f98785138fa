import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";

/** Parses JSON that may have comments and trailing commas, as editors' settings do. */
export function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return value ?? {};
  const line = text.slice(0, first.offset).split("\n").length;
  throw new SyntaxError(`not JSON: ${printParseErrorCode(first.error)} in line ${line}`);
}
