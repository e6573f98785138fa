export {
  array,
  boolean,
  custom,
  enum as oneOf,
  gte,
  int,
  optional,
  partial,
  pipe,
  record,
  strictObject,
  string,
  transform,
  unknown,
  type ZodMiniType,
} from "zod/mini";
export { toDotPath } from "zod/v4/core";
export { default as english } from "zod/v4/locales/en.js";
