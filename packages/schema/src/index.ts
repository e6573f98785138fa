import * as z from "./zod.ts";

export { check } from "./check.ts";
export { z };
