// Loaded on first use. Bundlers lose the named exports of a CommonJS package that is itself imported dynamically.
export { Agent, buildConnector, fetch } from "undici";
export { proxyAgent } from "./proxy-agent.ts";
