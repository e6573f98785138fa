import type { Command, LazyCommand } from "@x/kernel";

/** A utility that is the export of its own name in a module. */
// @__NO_SIDE_EFFECTS__
export function lazy<Name extends string>(
  name: Name,
  summary: string,
  module: () => Promise<Record<Name, Command>>,
): LazyCommand {
  return { name, summary, load: async () => (await module())[name] };
}
