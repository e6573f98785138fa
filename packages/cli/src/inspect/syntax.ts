import { parse } from "@x/parser";
import type { Launch } from "../launch.ts";
import { write } from "../output.ts";
import { reading, type Source } from "./source.ts";

/** `-n`. Patterns such as `@(a|b)` pass, since a script may turn extglob on before it reaches them. */
export async function checkSyntax(source: Source, launch: Launch): Promise<number> {
  const warnings: string[] = [];
  const onWarning = (message: string, line: number) => warnings.push(`nacre: line ${line}: warning: ${message}\n`);
  reading(source, (text) => parse(text, { onWarning }));
  await write(launch.streams.stderr, warnings.join(""));
  return 0;
}
