import { Failure, quote } from "@x/utility";

/** Gives the first stop past a column, if there is one. */
export type TabStops = (column: number) => number | undefined;

/** One number is a distance, and several are positions. A last `/N` goes on at multiples of N, and `+N` in steps of N. */
export function parseTabStops(lists: readonly string[]): TabStops {
  const items = lists.flatMap((list) => {
    const stray = /[^\d, \t/+].*/s.exec(list);
    if (stray) throw new Failure(`tab size contains invalid character(s): ${quote(stray[0])}`);
    const misplaced = /\d(([/+]).*)/s.exec(list.split(/[, \t]/).find((item) => /\d[/+]/.test(item)) ?? "");
    if (misplaced) throw new Failure(`'${misplaced[2]}' specifier not at start of number: ${quote(misplaced[1]!)}`);
    return list.match(/[/+]?\d+/g) ?? [];
  });
  const tail = /^[/+]/.test(items.at(-1) ?? "") ? items.pop() : undefined;
  const stops = items.map((item, index) => {
    if (/^[/+]/.test(item)) throw new Failure(`'${item[0]}' specifier only allowed with the last value`);
    if (Number(item) >= 2 ** 64) throw new Failure(`tab stop is too large ${quote(item)}`);
    if (Number(item) === 0) throw new Failure("tab size cannot be 0");
    if (Number(item) <= Number(items[index - 1])) throw new Failure("tab sizes must be ascending");
    return Number(item);
  });
  const step = Number(tail?.slice(1) ?? 0) || (stops.length > 1 ? 0 : (stops.pop() ?? 8));
  const origin = tail?.[0] === "+" ? (stops.at(-1) ?? 0) : 0;
  return (column) => {
    if (stops.length > 0 && column < stops.at(-1)!) return stops.find((stop) => stop > column);
    return step ? column + step - ((column - origin) % step) : undefined;
  };
}
