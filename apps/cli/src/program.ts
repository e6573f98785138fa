import { main } from "@x/cli";
import manifest from "../package.json" with { type: "json" };

// A Windows console does not take bytes of UTF-8.
const descriptors = process.platform === "win32" ? undefined : { stdout: 1, stderr: 2 };

/** Runs `nacre` with these arguments, and resolves to its exit status. */
export function start(args: readonly string[]): Promise<number> {
  return main({ args, cwd: process.cwd(), version: manifest.version, streams: process, descriptors });
}
