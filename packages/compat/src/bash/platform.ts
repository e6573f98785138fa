import type { LazyCommand } from "@x/kernel";
import type { Transport } from "@x/net";
import type { ExecutionLimits } from "./limits.ts";
import type { BashOptions } from "./options.ts";

/** What only some hosts have. */
export interface Platform {
  /** Makes a transport that can tell where a name leads. */
  readonly checkedFetch?: () => Transport;
  /** `sqlite3`, and the commands of the options `python` and `javascript`. */
  runtimes(options: BashOptions, limits: Required<ExecutionLimits>): LazyCommand[];
}

export const browserPlatform: Platform = {
  runtimes(options) {
    const wanted = (["python", "javascript"] as const).find((name) => options[name]);
    if (wanted) throw new TypeError(`Bash: options.${wanted}: is not supported in a browser`);
    return [];
  },
};
