export { compileArithmetic, evaluateArithmetic, expandArithmeticText } from "./arithmetic/arithmetic.ts";
export {
  ArithmeticError,
  type ArrayValue,
  type ExpandContext,
  type ExpandOptions,
  ExpansionError,
  type GlobFiles,
  type Integer,
  type Key,
  type Scalar,
} from "./context.ts";
export type { Expansion } from "./expansion.ts";
export { compileSubscript } from "./parameters/lookup.ts";
export { describeValue, inSingleQuotes, quoteDouble, quoteIfNeeded, quoteSingle } from "./text/quoting.ts";
export { compileFields } from "./words/fields.ts";
export { compileGlobPattern, compileRegexSource, type GlobPatternOptions } from "./words/patterns.ts";
export { type Separators, separatorsOf } from "./words/splitting.ts";
export { compileAssignmentValue, compileQuoted, compileString, literalValue } from "./words/strings.ts";
