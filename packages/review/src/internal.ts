// For whoever keeps an account of changes of their own, and wants them described and written as ours are.
export { transact } from "./apply/transaction.ts";
export { describeChanges } from "./change-set.ts";
export type { Difference } from "./compare/differences.ts";
export { invert, select } from "./compare/select.ts";
export { conflictAt, lockedAt } from "./errors.ts";
export { displayEdit } from "./patch/display.ts";
