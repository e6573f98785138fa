export type { TranslatedScript } from "./runtime/module.ts";
export { link } from "./runtime/runtime.ts";
