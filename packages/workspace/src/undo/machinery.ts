export { History } from "./history.ts";
export { openTape } from "./open-tape.ts";
export { answer } from "./requests.ts";
