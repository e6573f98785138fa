export { allUtilities } from "./all.ts";
export { basename } from "./system/basename.ts";
