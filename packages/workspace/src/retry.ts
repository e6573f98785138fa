import { setTimeout as sleep } from "node:timers/promises";
import { ApplyError } from "@x/review";

const retries = { count: 20, pauseMs: 100 };

/** Writes to the disk, and tries again while a refusal may pass. An editor's `git status` holds a lock for a moment. */
export async function retrying<T>(write: () => T, mayPass?: (refusal: ApplyError) => boolean): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return write();
    } catch (error) {
      const isPassing = error instanceof ApplyError && (error.code === "busy" || mayPass?.(error));
      if (!isPassing || attempt === retries.count) throw error;
    }
    await sleep(retries.pauseMs);
  }
}
