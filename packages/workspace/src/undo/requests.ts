import type { ApplyOptions } from "@x/shell";
import { perform, type Request } from "../owner/line.ts";
import { type Presentation, present, type Shown } from "../review/present.ts";
import { countOf, type DiscardOptions } from "../reviewer.ts";
import type { Part, Replayed, Undoer, UndoRequest } from "./calls.ts";
import type { History } from "./history.ts";

/** What a person can do with one record from another process. */
export interface Desk extends Undoer {
  standing(): Promise<History["standing"]>;
  undo(request?: UndoRequest & Part): Promise<Replayed>;
  show(options: Presentation & DiscardOptions): Promise<Shown>;
  apply(options?: ApplyOptions): Promise<number>;
  discard(options?: DiscardOptions): Promise<number>;
}

export function answer(history: History, request: Request): Promise<unknown> {
  const desk: Desk = {
    standing: async () => history.standing,
    log: () => history.log(),
    undo: (request) => history.undo(request),
    redo: (request) => history.redo(request),
    show: async ({ call, since, paths, ...presentation }) =>
      present(await history.review({ call, since, paths, all: presentation.all, binding: true }), presentation),
    apply: async (given) => countOf(await history.apply(given)),
    discard: (given) => history.discard(given),
  };
  return perform(desk, request, "the record");
}
