export { type TranslateOptions, translate } from "./translate.ts";
export { TranslateError } from "./translate-error.ts";
