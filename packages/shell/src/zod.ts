export { array, boolean, custom, date, gte, int, lte, minLength, object, optional, partial, pipe, record, refine, regex, startsWith, strictObject, string, transform, unknown, type ZodMiniType } from "zod/mini";
export { toDotPath } from "zod/v4/core";
export { default as english } from "zod/v4/locales/en.js";
