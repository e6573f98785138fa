import { inspect } from "node-inspect-extracted";
import { native } from "../host.ts";

type Show = (value: unknown) => string;

const lineLength = 72;

/** Node's `inspect` asks V8 what promises and iterators hold. Here it would show each as pending, or as empty. */
export function revealContents(): void {
  describeAs(Promise.prototype, "Promise", (promise, show) => {
    const state = native.promiseState(promise);
    if (state === "pending") return ["<pending>"];
    return [(state === "rejected" ? "<rejected> " : "") + show(native.promiseResult(promise))];
  });
  for (const [kind, empty] of Object.entries({ Map: new Map(), Set: new Set() }))
    describeAs(Object.getPrototypeOf(empty.values()), `[${kind} Iterator]`, (iterator, show) =>
      peek(iterator as Iterable<unknown>).map(show),
    );
}

/** Gives what an iterator has left, and lets it give the same again. */
function peek(iterator: Iterable<unknown>): unknown[] {
  const items = [...iterator];
  const again = items.values();
  Object.defineProperty(iterator, "next", { value: () => again.next(), configurable: true });
  return items;
}

function describeAs(prototype: object, label: string, contentsOf: (value: object, show: Show) => string[]): void {
  function describe(this: object, depth: number | null, options: object): unknown {
    if (this === prototype) return this;
    if (depth !== null && depth < 0) return `[${label.replace(/^\[|\]$/g, "")}]`;
    const parts = contentsOf(this, (value) => inspect(value, { ...options, depth: depth === null ? null : depth - 1 }));
    const line = `${label} { ${parts.join(", ")} }`;
    if (line.length <= lineLength && !line.includes("\n")) return line;
    return `${label} {\n${parts.join(",\n").replace(/^/gm, "  ")}\n}`;
  }
  Object.defineProperty(prototype, inspect.custom, { value: describe, writable: true, configurable: true });
}
