export { parseConfig, withSetting } from "./repository/config-format.ts";
