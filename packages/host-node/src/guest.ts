export { connectToParent, HostError, type HostLine, serveJobs } from "./guests/host-line.ts";
export type { GuestCall, GuestReply } from "./guests/protocol.ts";
