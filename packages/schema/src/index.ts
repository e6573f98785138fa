import * as z from "./zod.ts";

export { check } from "./check.ts";
export { optionsChecker } from "./options.ts";
export { z };
