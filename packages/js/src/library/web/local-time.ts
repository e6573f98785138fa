import { process } from "../node/process.ts";

/** Of the engine's questions about the zone, how many are still to come before one about a time on a clock. */
let beforeClockTime = Infinity;

/** Answers the engine's question: the zone, which as in Node a script may change, and whether the time is a clock's. */
export function zoneQuestion(): string {
  return JSON.stringify([`${process.env.TZ ?? ""}`, beforeClockTime-- === 0]);
}

/** QuickJS asks for the offset at a clock's time as if that were UTC, which is wrong near a change to or from summer time. */
export function markClockTimes(): void {
  const marked = <T>(before: number, work: () => T): T => {
    beforeClockTime = before;
    try {
      return work();
    } finally {
      beforeClockTime = Infinity;
    }
  };
  const { prototype, parse } = Date;
  for (const name of ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"] as const) {
    const set = prototype[`set${name}`];
    prototype[`set${name}`] = function (this: Date, ...fields: number[]) {
      const numbers = fields.map(Number);
      // It first reads the fields that it keeps.
      return marked(Number.isNaN(this.getTime()) ? 0 : 1, () => Reflect.apply(set, this, numbers));
    };
  }
  Date.parse = (text) => marked(0, () => parse(`${text}`));
  prototype.constructor = globalThis.Date = new Proxy(Date, {
    apply: (target) => new target().toString(),
    construct: (target, args, kind) => marked(0, () => Reflect.construct(target, args, kind)),
  });
}
