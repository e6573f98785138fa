// What the interpreter shares with this package. It may change in any release.
export { joinText } from "./text/seams.ts";
