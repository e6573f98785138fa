import { Watcher } from "../disk/watcher.ts";
import type { Geography } from "../layout/geography.ts";
import { listen, type Request } from "../owner/line.ts";
import { blocklistRules } from "../policy/blocklist.ts";
import type { UndoRecord } from "./record.ts";
import { blockerOf } from "./rules.ts";
import { takeFreeRecord } from "./shelf.ts";
import { Tape, type TapeParts } from "./tape.ts";
import { Territory } from "./territory.ts";

export interface OpenTape {
  readonly tape: Tape;
  /** Answers other processes. It gives the way to stop. */
  listen(answer: (request: Request) => Promise<unknown>): Promise<() => void>;
  release(): void;
}

/** Goes on with one of the project's records, or starts one. */
export function openTape(parts: TapeParts, isLasting: boolean): OpenTape {
  const { geography, setting, territory } = parts;
  const { record, lock } = takeFreeRecord(
    geography.hostPathOf(geography.layout.project) ?? territory.areas[0]!.host,
    isLasting,
    setting,
  );
  const letGo = (): void => {
    record.contents.close();
    lock.release();
  };
  try {
    recover(record, geography);
  } catch (error) {
    letGo();
    throw error;
  }
  const tape = new Tape(record, parts);
  const release = (): void => {
    tape.close();
    letGo();
  };
  return { tape, listen: (answer) => listen(lock.holder, answer), release };
}

/** Finishes the call in which an earlier process was killed, if one was, as that process would have. */
export function recover(record: UndoRecord, geography: Geography): void {
  const { setting, hasPrograms } = record.summary;
  if (!hasPrograms && record.kept.size === 0) return;
  const rules = setting.mounts.flatMap(({ host }) => blocklistRules(host, setting.blocklist, setting.unblock));
  const tape = new Tape(record, {
    setting,
    geography,
    territory: new Territory(setting.mounts),
    watcher: new Watcher([]),
    isBlocked: blockerOf({ default: "allow", rules }),
  });
  try {
    tape.recover();
  } finally {
    tape.close();
  }
}
