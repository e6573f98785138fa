export { allUtilities } from "@x/builtins/all";
