export type { CallArguments } from "./call-arguments.ts";
export { spawnGuest } from "./child-guest.ts";
export type { Guest, GuestCall, GuestReply } from "./protocol.ts";
export { checkMemoryBytes, type GuestService, serveGuest } from "./serve.ts";
export { type CallTable, WithBytes } from "./system-calls.ts";
export { WorkerPool } from "./worker-pool.ts";
