import type { ApplyOptions } from "@x/shell";
import type { Layout } from "../layout/layout.ts";
import type { Presentation, Shown } from "../review/present.ts";
import { countOf, show } from "../reviewer.ts";
import { listed } from "../wording.ts";
import type { OwnedWorkspace } from "../workspace.ts";
import { listen, perform, type Request } from "./line.ts";
import type { Holder } from "./lock.ts";

/** What a person can do with a session from another process. */
export interface StagedWork {
  describe(): Promise<{ readonly layout: Layout; readonly count: number }>;
  /** After this, an `apply` without an `id` refuses any change that was not shown. */
  show(presentation: Presentation & Pick<ApplyOptions, "paths">): Promise<Shown>;
  /** These two tell how many changes they took. */
  apply(options?: ApplyOptions): Promise<number>;
  discard(options?: Pick<ApplyOptions, "paths">): Promise<number>;
}

/** Answers other processes. It gives the way to stop. */
export function openDesk(workspace: OwnedWorkspace, holder: Holder): Promise<() => void> {
  return listen(holder, (request) => answer(workspace, request, true));
}

/** Does what was asked. With `isLive`, an agent is at work, and is told if its files change. */
export function answer(workspace: OwnedWorkspace, request: Request, isLive = false): Promise<unknown> {
  const { layout } = workspace;
  const work: StagedWork = {
    describe: async () => ({ layout, count: await workspace.countChanges() }),
    show: async ({ paths, ...presentation }) =>
      show(await workspace.review({ paths, all: presentation.all, binding: true }), presentation),
    async apply(given) {
      if (!layout.mounts.some(({ writes }) => writes !== "refused"))
        throw new Error("the session has no directory of the host to apply changes to");
      return countOf(await workspace.apply(given));
    },
    async discard(given) {
      const count = await workspace.discard(given);
      workspace.forgetReview();
      if (isLive && count > 0)
        workspace.tell(`the user has discarded your changes${given?.paths ? ` to ${listed(given.paths, 10)}` : ""}`);
      return count;
    },
  };
  return perform(work, request, "the session");
}
