export {
  compileArithmetic,
  evaluateArithmetic,
  evaluateStrictly,
  expandArithmeticText,
} from "./arithmetic/arithmetic.ts";
export {
  ArithmeticError,
  type ArrayValue,
  type ExpandContext,
  ExpansionError,
  type Integer,
  type Key,
  type Scalar,
} from "./context.ts";
export type { Expansion } from "./expansion.ts";
export { compileSubscript } from "./parameters/lookup.ts";
export { describeValue, inSingleQuotes, quoteForReuse, quoteIfNeeded, quoteWithin } from "./text/quoting.ts";
export { hasBraces } from "./words/braces.ts";
export { compileFields } from "./words/fields.ts";
export { compileGlobPattern, compileRegexSource } from "./words/patterns.ts";
export { type Separators, separatorsOf } from "./words/splitting.ts";
export {
  compileAssignmentValue,
  compileEntryText,
  compileQuoted,
  compileString,
  literalValue,
} from "./words/strings.ts";
