import type { LiveExtras } from "@x/host-node";
import type { Geography } from "../layout/geography.ts";
import type { WorkspaceOptions } from "../options.ts";

export interface ExtrasContext {
  readonly options: WorkspaceOptions;
  readonly geography: Geography;
  /** The script's. */
  readonly home: string;
  /** Leaves a note for the call's result. */
  tell(note: string): void;
}

/** What a workspace's sandbox gets beyond its files. It is asked when the first real program starts. */
export async function extrasFor(_context: ExtrasContext): Promise<LiveExtras> {
  return {};
}
