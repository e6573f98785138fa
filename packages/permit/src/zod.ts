export {
  array,
  boolean,
  custom,
  discriminatedUnion,
  enum,
  literal,
  minLength,
  optional,
  refine,
  regex,
  strictObject,
  string,
  type ZodMiniType,
} from "zod/mini";
export { toDotPath } from "zod/v4/core";
export { default as english } from "zod/v4/locales/en.js";
