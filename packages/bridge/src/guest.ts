export { connectToParent, HostError, type HostLine, serveJobs } from "./host-line.ts";
export type { GuestCall, GuestReply } from "./protocol.ts";
