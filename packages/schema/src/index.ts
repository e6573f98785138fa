import * as z from "./zod.ts";

export { check } from "./check.ts";
export { type OptionSchemas, optionsChecker } from "./options.ts";
export { z };
