export { isMet } from "./repository/config-conditions.ts";
export { parseConfig, withSetting } from "./repository/config-format.ts";
