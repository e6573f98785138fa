// Loaded on first use. Bundlers lose the named exports of a CommonJS package that is itself imported dynamically.
export { Agent, fetch } from "undici";
export { proxyAgent } from "./proxy-agent.ts";
