export { connectToParent, HostError, type HostLine, serveJobs } from "@x/bridge/guest";
