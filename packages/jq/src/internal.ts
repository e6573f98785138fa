export { secondsOf as timegm } from "./builtins/strptime.ts";
