import { check as checkValue, z } from "@x/schema";

export const callback: z.ZodMiniType = z.custom((value) => typeof value === "function", "expected a function");
export const texts: z.ZodMiniType = z.record(z.string(), z.string());
export const amount: z.ZodMiniType = z.custom(
  (value) => value === Infinity || (Number.isSafeInteger(value) && (value as number) >= 0),
  "expected a whole number that is not negative, or Infinity",
);

/** An object that may have these fields, and no others. */
export function fields(shape: Readonly<Record<string, z.ZodMiniType>>): z.ZodMiniType {
  return z.partial(z.strictObject(shape));
}

/** An option that cannot be honoured, unless it has one of the values that ask for nothing. */
export function refused(advice: string, ...harmless: readonly unknown[]): z.ZodMiniType {
  return z.custom((value) => harmless.includes(value), `is not supported; ${advice}`);
}

/** Throws a `TypeError` that names each wrong field. */
export function check(caller: string, schema: z.ZodMiniType, options: unknown): void {
  checkValue(schema, options, "options", `${caller}: `);
}
