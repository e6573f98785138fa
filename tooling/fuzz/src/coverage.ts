import { Session } from "node:inspector/promises";

/** For each function, a 1 at each character of its source that has run. */
export type Marks = Map<string, Uint8Array>;

/** V8's block coverage of the packages. It sees only code that is loaded after `start`. */
export class Coverage {
  readonly #session = new Session();
  readonly #known: Marks = new Map();

  async start(): Promise<void> {
    this.#session.connect();
    await this.#session.post("Profiler.enable");
    await this.#session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  }

  /** The functions in which something has run since the last call that was never passed to `learn`. */
  async takeNews(): Promise<Marks> {
    const news: Marks = new Map();
    for (const { url, scriptId, functions } of (await this.#session.post("Profiler.takePreciseCoverage")).result) {
      if (!url.includes("/packages/")) continue;
      for (const { ranges } of functions) {
        const { startOffset: start, endOffset: end, count } = ranges[0]!;
        if (count === 0) continue;
        const marks = new Uint8Array(end - start);
        // A range comes after those that enclose it.
        for (const range of ranges) marks.fill(range.count && 1, range.startOffset - start, range.endOffset - start);
        const key = `${scriptId}:${start}:${end}`;
        const known = this.#known.get(key);
        if (!known || addsTo(known, marks)) news.set(key, marks);
      }
    }
    return news;
  }

  learn(news: Marks): void {
    for (const [key, marks] of news) {
      this.#known.set(key, this.#known.get(key)?.map((mark, at) => mark | marks[at]!) ?? marks);
    }
  }
}

function addsTo(known: Uint8Array, marks: Uint8Array): boolean {
  for (let at = known.indexOf(0); at >= 0 && at < known.length; at++) if (marks[at]! > known[at]!) return true;
  return false;
}
