import { WorkspaceError } from "../errors.ts";
import type { Geography } from "../layout/geography.ts";
import type { WorkspaceOptions } from "../options.ts";
import { defaultBlocklist } from "../policy/blocklist.ts";
import type { Setting } from "./calls.ts";
import { recordedMounts } from "./territory.ts";

/** Gives `undefined` if nothing is to be recorded. */
export function settingOf({ undo = {}, protect = {} }: WorkspaceOptions, geography: Geography): Setting | undefined {
  if (undo === false) return undefined;
  const { maxBytes = 2 ** 30, maxDays = 14 } = undo;
  for (const [name, bound] of Object.entries({ maxBytes, maxDays })) {
    if (!(Number.isFinite(bound) && bound > 0))
      throw new WorkspaceError("options", `undo.${name}: expected a number above 0, received ${bound}`);
  }
  const mounts = recordedMounts(geography);
  const { blocklist = defaultBlocklist, unblock = [] } = protect;
  return mounts.length > 0 ? { layout: geography.layout, mounts, blocklist, unblock, maxBytes, maxDays } : undefined;
}
