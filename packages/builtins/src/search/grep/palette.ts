import type { Environment } from "@x/kernel";

/** The parts of the output, by their names in `GREP_COLORS`. */
export type Part = "ms" | "mc" | "sl" | "cx" | "fn" | "ln" | "bn" | "se";

export interface Palette {
  /** The escape sequence that starts a part; empty if it has no colour. */
  start(part: Part): string;
  paint(part: Part, text: string): string;
}

export const noColors: Palette = { start: () => "", paint: (_, text) => text };

/** The colours that `GREP_COLORS` and `GREP_COLOR` ask for. */
export function paletteOf(env: Environment, inverted: boolean): { palette: Palette; usesOldVariable: boolean } {
  const old = env.get("GREP_COLOR")?.match(/^[\d;]+$/)?.[0];
  const colors = new Map(Object.entries({ sl: "", cx: "", fn: "35", ln: "32", bn: "32", se: "36" }));
  for (const entry of (env.get("GREP_COLORS") ?? "").split(":")) {
    const [, name, value] = entry.match(/^([^=]*)(?:=([\d;]*))?$/) ?? [];
    if (name === undefined) break;
    if (value === undefined && name !== "ne" && name !== "rv") continue;
    for (const part of name === "mt" ? ["ms", "mc"] : [name]) colors.set(part, value ?? "");
  }
  const usesOldVariable = old !== undefined && !(colors.has("ms") && colors.has("mc"));
  for (const part of ["ms", "mc"]) colors.set(part, colors.get(part) ?? old ?? "01;31");
  if (inverted && colors.has("rv")) {
    const selected = colors.get("sl")!;
    colors.set("sl", colors.get("cx")!).set("cx", selected);
  }

  const erase = colors.has("ne") ? "" : "\x1b[K";
  const start = (part: Part) => (colors.get(part) ? `\x1b[${colors.get(part)}m${erase}` : "");
  const paint = (part: Part, text: string) => (colors.get(part) ? `${start(part)}${text}\x1b[m${erase}` : text);
  return { palette: { start, paint }, usesOldVariable };
}
