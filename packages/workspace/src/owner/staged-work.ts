import { existsSync, lstatSync, readlinkSync, rmdirSync, rmSync, statSync } from "node:fs";
import { ifPossible } from "@x/host-node/internal";
import type { ApplyOptions } from "@x/shell";
import { causeOf } from "../errors.ts";
import { openOwned } from "../open.ts";
import { sessionsOf } from "./claim.ts";
import { deliver } from "./deliver.ts";
import { answer, type StagedWork } from "./desk.ts";
import type { Request } from "./line.ts";
import { holderOf, lockPathOf } from "./lock.ts";
import { rootsAround } from "./state.ts";

/** The changes in a session, whether or not a workspace has it open. */
export function openStagedWork(file: string, onWarning?: (message: string) => void): StagedWork {
  const send = <T>(method: keyof StagedWork, options?: unknown): Promise<T> =>
    deliver(file, { method, options }, (path, request) => serve(path, request, onWarning)) as Promise<T>;
  return {
    describe: () => send("describe"),
    show: (presentation) => send("show", presentation),
    apply: (options?: ApplyOptions) => send("apply", options),
    discard: (options) => send("discard", options),
  };
}

async function serve(
  path: string,
  request: Request,
  onWarning: ((message: string) => void) | undefined,
): Promise<{ readonly value: unknown } | undefined> {
  const options = { session: { file: path, keepLayout: true }, purpose: "one-call", onWarning } as const;
  const workspace = await openOwned(options).catch((error) =>
    error.code === "in-use" ? undefined : Promise.reject(error),
  );
  // Each step has saved what it had to.
  return workspace && { value: await answer(workspace, request).finally(() => workspace.close().catch(() => {})) };
}

/** A session that has changes to a project, or that cannot be read. */
export interface FoundWork {
  readonly file: string;
  readonly savedAt: Date | undefined;
  /** Whether a workspace has it open. */
  readonly isLive: boolean;
  readonly fault?: string;
}

/**
 * The sessions that have changes to a directory or, if none has, to the nearest above it. Finished ones are cleared
 * away. With `binding`, to find that an open one has no changes counts as a review of it.
 */
export async function findStagedWork(directory: string, binding = false): Promise<FoundWork[]> {
  for (const root of rootsAround(directory)) {
    const found: FoundWork[] = [];
    for (const entry of sessionsOf(root)) {
      const isLink = lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink();
      const file = isLink ? readlinkSync(entry) : entry;
      const work = await examine(file, binding);
      // An emptied file holds nothing, and is named this once.
      if (work?.fault && !isLink && statSync(file).size === 0) rmSync(file);
      if (work) found.push(work);
      else if (isLink && !holderOf(file)) rmSync(entry, { force: true });
    }
    if (found.length > 0) return found;
  }
  return [];
}

async function examine(file: string, binding: boolean): Promise<FoundWork | undefined> {
  const isLive = holderOf(file) !== undefined;
  if (!isLive && !existsSync(file)) return void ifPossible(() => rmdirSync(lockPathOf(file)));
  const work = { file, savedAt: ifPossible(() => statSync(file).mtime), isLive };
  return openStagedWork(file)
    .describe()
    .then(
      async ({ count }) => {
        if (count > 0) return work;
        const shown = isLive && binding ? await openStagedWork(file).show({ format: "list" }) : undefined;
        return shown?.count ? work : undefined;
      },
      (error) => (existsSync(file) ? { ...work, fault: causeOf(error) } : undefined),
    );
}
