import { check } from "./check.ts";
import * as z from "./zod.ts";

/** For each option, the function that makes its schema. */
export type OptionSchemas<Options> = Readonly<Record<keyof Options, () => z.ZodMiniType>>;

/**
 * Gives a function that checks an object of options, any of which may be left out. zod is slow to make a schema, so
 * only those of the options that are given are made.
 */
export function optionsChecker<Options>(makers: OptionSchemas<Options>): (caller: string, options: unknown) => void {
  const entries: [string, () => z.ZodMiniType][] = Object.entries(makers);
  const schemas = new Map<string, z.ZodMiniType>();
  return (caller, options) => {
    if (options === undefined) return;
    const given = entries.filter(([name]) => Object(options)[name] !== undefined);
    const key = given.map(([name]) => name).join();
    if (!schemas.has(key)) {
      const absent = z.optional(z.unknown());
      const fields = [...entries.map(([name]) => [name, absent]), ...given.map(([name, make]) => [name, make()])];
      schemas.set(key, z.strictObject(Object.fromEntries(fields)));
    }
    check(schemas.get(key)!, options, "options", `${caller}: `);
  };
}
