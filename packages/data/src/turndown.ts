export { default as domino } from "@mixmark-io/domino";
export { default as TurndownService } from "turndown";
