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
