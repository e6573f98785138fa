export {
  type Analysis,
  type AnalyzedCommand,
  type AnalyzedRedirection,
  analyze,
  type Unknown,
} from "./analyze/analyze.ts";
export { type KnownWord, knownWord } from "./analyze/known-words.ts";
export { print } from "./format/print.ts";
export { parseArrayLiteral, parseQuotedText, parseReference, parseWord, type Reference } from "./fragments.ts";
export { isName, isReservedWord } from "./names.ts";
export type { ParseLimits, ParseOptions } from "./options.ts";
export { CommandReader, parse } from "./parse.ts";
export { ParseError } from "./parse-error.ts";
export { printCommand, printFunction } from "./print/commands.ts";
export { collectCommands } from "./transform/collect-commands.ts";
export { type TeeFile, type TeeOptions, teeOutput } from "./transform/tee-output.ts";
export { type Transform, type Transformed, transform } from "./transform/transform.ts";
export { rewrite } from "./traverse/rewrite.ts";
export { type Visit, type Visitor, walk } from "./traverse/walk.ts";
export type {
  AndOr,
  AnsiQuoted,
  ArithmeticCommand,
  ArithmeticExpansion,
  ArithmeticFor,
  ArithmeticText,
  ArrayElement,
  ArrayLiteral,
  Assignment,
  Background,
  BadSubstitution,
  BinaryTest,
  Branch,
  Case,
  CaseClause,
  Command,
  CommandBase,
  CommandSubstitution,
  Comment,
  CompoundCommand,
  Condition,
  ConditionalCommand,
  Coprocess,
  DoubleQuoted,
  Escaped,
  For,
  FunctionDefinition,
  Group,
  GroupedTest,
  HereDocument,
  If,
  Literal,
  LogicalTest,
  NegatedTest,
  Node,
  Parameter,
  ParameterOperation,
  Pipeline,
  ProcessSubstitution,
  Redirect,
  Redirection,
  Script,
  Select,
  SimpleCommand,
  SingleQuoted,
  Span,
  Statement,
  Subshell,
  UnaryTest,
  While,
  Word,
  WordPart,
} from "./tree.ts";
export { decodeAnsiQuotes } from "./words/ansi-quotes.ts";
