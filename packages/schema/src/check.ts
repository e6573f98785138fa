import * as z from "./zod.ts";

/** Returns a checked copy of the value, or throws a `TypeError` that names each wrong field by its path from `root`. */
export function check<T>(schema: z.ZodMiniType<T>, value: unknown, root: string, prefix = ""): T {
  const { data, success } = schema.safeParse(value);
  if (success) return data;
  const cause = schema.safeParse(value, { error: z.english().localeError }).error!;
  const faults = cause.issues.map(({ path, message }) => `${z.toDotPath([root, ...path])}: ${message}`);
  throw new TypeError(prefix + faults.join("; "), { cause });
}
