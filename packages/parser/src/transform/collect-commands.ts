import { analyze } from "../analyze/analyze.ts";
import type { Transform } from "./transform.ts";

/** Lists, as `metadata.commands`, the known names of a script's commands: sorted, and each once. */
export function collectCommands(): Transform<"commands", string[]> {
  return {
    name: "commands",
    apply(script) {
      const names = analyze(script).commands.flatMap(({ name }) => name ?? []);
      return { metadata: [...new Set(names)].sort() };
    },
  };
}
