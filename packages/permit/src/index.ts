export { createGate } from "./gate.ts";
export { type Action, type Match, type Policy, parsePolicy, type Rule } from "./policy.ts";
