// The build gives this to isomorphic-git in place of the global, which only Node has.
export { Buffer } from "buffer/index.js";
