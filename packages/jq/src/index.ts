export { jq } from "./command/jq.ts";
