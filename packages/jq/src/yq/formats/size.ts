import type { Budget } from "@x/kernel";
import { isContainer, type Value } from "../../values/value.ts";

/** Checks a value, with its shared parts spelt out, before a library that recurses and cannot be stopped gets it. */
export function requireModestSize(root: Value, budget: Budget): void {
  let [count, characters] = [0, 0];
  const visit = (value: Value, depth: number): void => {
    budget.charge(1);
    budget.require("maxArrayElements", ++count);
    budget.require("maxNesting", depth);
    if (typeof value === "string") characters += value.length;
    if (value instanceof Map) for (const key of value.keys()) characters += key.length;
    budget.require("maxStringSize", characters);
    if (isContainer(value)) for (const item of value.values()) visit(item, depth + 1);
  };
  visit(root, 0);
}
