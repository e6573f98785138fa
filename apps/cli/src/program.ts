import { main } from "@x/cli";
import manifest from "../package.json" with { type: "json" };

/** Runs `nacre` with these arguments, and resolves to its exit status. */
export function start(args: readonly string[]): Promise<number> {
  return main({ args, cwd: process.cwd(), version: manifest.version, streams: process });
}
