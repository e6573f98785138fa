import { checkMemoryBytes } from "@x/bridge";
import type { LazyCommand } from "@x/kernel";

export interface JsOptions {
  /** JavaScript that runs before each script, in its global scope. */
  readonly bootstrap?: string | undefined;
  /** Answers `await tools.math.add(args)` in a script. An executor of `@x/tools` has one. */
  readonly invokeTool?: ((path: string, args: unknown, options: { signal: AbortSignal }) => unknown) | undefined;
  /** The most memory that one script may have; 256 MiB unless set. */
  readonly memoryBytes?: number | undefined;
}

/** `js-exec` and `node`, loaded on first use. */
export function jsCommands(options: JsOptions = {}): LazyCommand[] {
  const memoryBytes = checkMemoryBytes(options.memoryBytes ?? 256 * 2 ** 20, 16);
  return ["js-exec", "node"].map((name) => ({
    name,
    summary: "run JavaScript or TypeScript",
    load: async () => (await import("./command.ts")).defineJs(name, { ...options, memoryBytes }),
  }));
}
