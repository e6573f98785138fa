import { ApplyError, type ApplyOptions } from "@x/review";
import type { Presentation, Shown } from "../review/present.ts";
import type { DiscardOptions } from "../reviewer.ts";
import type { LoggedCall, Replayed, Undoer, UndoRequest } from "./calls.ts";
import type { History } from "./history.ts";
import type { Desk } from "./requests.ts";

/** The recorded calls of a project, whether or not a workspace is at work in it. */
export interface RecordedWork extends Omit<Desk, "standing" | "undo">, Undoer {
  /** How many changes waited for review when it was found. */
  readonly count: number;
}

/** One record of a project. */
export type Found = History["standing"] & { readonly prefix: string; readonly desk: Desk };

/** Workspaces that ran at the same time have a record each. To the person they are one history. */
export class JointHistory implements RecordedWork {
  readonly count: number;
  /** The one with the latest call comes first. */
  readonly #records: readonly Found[];
  readonly #waiting: readonly Desk[];

  constructor(records: readonly Found[]) {
    this.#records = records.toSorted((a, b) => b.calledAt - a.calledAt);
    this.count = records.reduce((sum, { count }) => sum + count, 0);
    this.#waiting = this.#records.filter(({ count }, index) => count > 0 || index === 0).map(({ desk }) => desk);
  }

  async log(): Promise<LoggedCall[]> {
    const logs = await Promise.all(this.#records.map(({ desk }) => desk.log()));
    return logs.flat().sort((a, b) => a.time - b.time);
  }

  /** If one record's part clashes, those of the others are redone. */
  async undo({ call, since, skip }: UndoRequest = {}): Promise<Replayed> {
    if (since === undefined)
      return (call === undefined ? this.#records[0]!.desk : this.#deskOf(call)).undo({ call, skip });
    const done: (Replayed & { readonly desk: Desk })[] = [];
    try {
      const firsts = await this.#runsSince(since);
      for (const first of firsts.toReversed()) {
        const desk = this.#deskOf(first);
        const part = await desk.undo({ since: first, skip, isPart: firsts.length > 1 });
        if (part.calls.length > 0) done.unshift({ ...part, desk });
      }
    } catch (error) {
      for (const { desk } of done) await desk.redo();
      throw error;
    }
    return { calls: done.flatMap(({ calls }) => calls), count: done.reduce((sum, { count }) => sum + count, 0) };
  }

  redo(request?: Pick<UndoRequest, "skip">): Promise<Replayed> {
    return this.#records.reduce((a, b) => (b.undoneAt > a.undoneAt ? b : a)).desk.redo(request);
  }

  async show(options: Presentation & DiscardOptions): Promise<Shown> {
    const { call, since } = options;
    const starts = new Map<Desk, string | undefined>();
    if (call !== undefined) starts.set(this.#deskOf(call), undefined);
    else if (since === undefined) for (const desk of this.#waiting.toReversed()) starts.set(desk, undefined);
    else
      for (const first of await this.#runsSince(since))
        starts.set(this.#deskOf(first), starts.get(this.#deskOf(first)) ?? first);
    const parts: Shown[] = [];
    await this.#inEach(
      async (desk) => parts.push(await desk.show({ ...options, since: starts.get(desk) })),
      [...starts.keys()],
    );
    const [output, remarks] = [parts.map((part) => part.output).join(""), parts.flatMap((part) => part.remarks)];
    return { count: parts.reduce((sum, { count }) => sum + count, 0), output, remarks };
  }

  apply(options?: ApplyOptions): Promise<number> {
    return this.#inEach((desk) => desk.apply(options));
  }

  /** If one record's part clashes, those of the others are redone. */
  async discard(options?: DiscardOptions): Promise<number> {
    const done: Desk[] = [];
    try {
      return await this.#inEach(async (desk) => {
        const count = await desk.discard(options);
        if (count > 0) done.unshift(desk);
        return count;
      });
    } catch (error) {
      for (const desk of done) await desk.redo();
      throw error;
    }
  }

  /** A path need be known to only one of them. */
  async #inEach(act: (desk: Desk) => Promise<number>, desks = this.#waiting): Promise<number> {
    const unknown: ApplyError[] = [];
    let sum = 0;
    for (const desk of desks) {
      sum += await act(desk).catch((error: ApplyError) => {
        if (error.code !== "unknown-path" || unknown.push(error) === desks.length) throw error;
        return 0;
      });
    }
    return sum;
  }

  /** Of the calls from this one on that still stand, the first of each run that lies in one record. */
  async #runsSince(id: string): Promise<string[]> {
    const calls = this.#records.length > 1 ? await this.log() : [];
    const start = calls.findIndex((call) => call.id === id);
    const ids = calls
      .slice(start < 0 ? Infinity : start)
      .filter(({ status }) => status !== "undone" && status !== "stray")
      .map((call) => call.id);
    const firsts = ids.filter((one, index) => index === 0 || this.#deskOf(one) !== this.#deskOf(ids[index - 1]!));
    return firsts.length > 0 ? firsts : [id];
  }

  #deskOf(id: string): Desk {
    const found = this.#records.find(({ prefix }) => prefix === id.replace(/\d+$/, ""));
    if (!found) throw new ApplyError("unknown-path", `there is no call ${id}`);
    return found.desk;
  }
}
