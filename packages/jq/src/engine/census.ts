import { type Budget, type Task, turn } from "@x/kernel";
import { type Container, isContainer, sizeOf, type Value } from "../values/value.ts";

/** Stops the run if these values take more than `maxMemoryBytes`. A container that is shared counts once. */
export function* weigh(roots: Value[], budget: Budget): Task<void> {
  const seen = new Set<Container>();
  const pending: Container[] = [roots];
  let bytes = 0;
  let lastText = "";
  for (let container = pending.pop(); container; container = pending.pop()) {
    const size = sizeOf(container);
    bytes += Array.isArray(container) ? 64 + 8 * size : 192 + 40 * size;
    for (const item of container.values()) {
      if (typeof item === "string" && item !== lastText) {
        bytes += 16 + item.length;
        lastText = item;
      } else if (isContainer(item) && !seen.has(item)) {
        seen.add(item);
        pending.push(item);
      }
    }
    budget.require("maxMemoryBytes", bytes);
    if (budget.tick(1 + (size >> 3))) yield turn;
  }
}
