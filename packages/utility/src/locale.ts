import type { Environment } from "@x/kernel";

/** Whether a category of the locale is `C` or `POSIX`. For `LC_CTYPE` that means that a character is a byte. */
export function isCLocale(env: Environment, category: "LC_CTYPE" | "LC_TIME" = "LC_CTYPE"): boolean {
  const locale = env.get("LC_ALL") || env.get(category) || env.get("LANG");
  return locale === "C" || locale === "POSIX";
}
