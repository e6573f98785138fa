import type { Process } from "@x/kernel";
import { Failure, type Option, parsed } from "@x/utility";
import { parseBlockSize, type SizeScale, unitsOf } from "./sizes.ts";

/** One option for all the ways in which `du` and `df` choose a unit, so that the last one counts. */
export function scaleOption(
  flags: readonly (readonly [spelling: string, help: string, scale: string])[],
): Option<SizeScale | undefined> {
  const forms = [
    ...parsed("-B, --block-size=SIZE", "count in units of SIZE", requireScale).forms,
    ...flags.map(([spelling, help, scale]) => ({ spelling, help, apply: () => parseBlockSize(scale) })),
  ];
  return { forms, initial: undefined };
}

function requireScale(text: string, name: string): SizeScale {
  const scale = parseBlockSize(text);
  if (!scale) throw new Failure(`invalid ${name} argument '${text}'`);
  return scale;
}

export function defaultScale({ env }: Process, variable: string): SizeScale {
  const setting = env.get(variable) ?? env.get("BLOCK_SIZE") ?? env.get("BLOCKSIZE") ?? "";
  return parseBlockSize(setting) ?? unitsOf(env.has("POSIXLY_CORRECT") ? 512 : 1024);
}
