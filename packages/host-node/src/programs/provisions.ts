import type { LiveExtras } from "./live/options.ts";
import { openReach } from "./reach/reach.ts";
import { prepareToolchains, type ToolchainOptions, type Toolchains } from "./toolchains/toolchains.ts";

export interface ProvisionOptions extends Omit<ToolchainOptions, "env"> {
  /** The hosts that are listed, or `undefined` if programs have the host's network and so need no proxy. */
  readonly hosts: readonly string[] | undefined;
  /** Hears of what the script's author should know, such as a host that was refused. */
  tell(note: string): void;
}

export function provide({ hosts, tell, ...options }: ProvisionOptions): LiveExtras {
  let toolchains: Toolchains | undefined;
  try {
    toolchains = prepareToolchains(options);
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    tell(`real programs have none of the user's caches and settings: ${error.message}`);
  }
  const reach = hosts && openReach({ hosts, tell });
  return {
    ...toolchains,
    ...reach,
    env: { ...toolchains?.env, ...reach?.env },
    close() {
      reach?.close();
      toolchains?.close();
    },
  };
}
