export { awk, gawk } from "./awk.ts";
