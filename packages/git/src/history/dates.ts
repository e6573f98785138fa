import { counted, formatTime } from "@x/utility";
import { fatal } from "../failure.ts";
import type { Signature } from "./commits.ts";

const layouts = new Map([
  ["default", "%a %b %-d %H:%M:%S %Y %z"],
  ["iso", "%F %T %z"],
  ["iso8601", "%F %T %z"],
  ["iso-strict", "%FT%T%:z"],
  ["iso8601-strict", "%FT%T%:z"],
  ["rfc", "%a, %-d %b %Y %T %z"],
  ["rfc2822", "%a, %-d %b %Y %T %z"],
  ["short", "%F"],
  ["raw", "%s %z"],
  ["unix", "%s"],
]);

export function formatDate({ seconds, zone }: Signature, style = "default", now = 0): string {
  if (style === "relative") return formatAge(Math.floor(now / 1000) - seconds);
  const layout = style.startsWith("format:") ? style.slice(7) : layouts.get(style);
  if (layout === undefined) throw fatal(`date format ${style} is not supported`);
  const offset = (zone[0] === "-" ? -60 : 60) * (Number(zone.slice(1, 3)) * 60 + Number(zone.slice(3)));
  return formatTime(layout, seconds * 1000, () => ({ offset, abbreviation: "" }));
}

function formatAge(seconds: number): string {
  if (seconds < 0) return "in the future";
  const minutes = Math.round(seconds / 60);
  const hours = Math.round(minutes / 60);
  const days = Math.round(hours / 24);
  const months = Math.round((days * 12) / 365);
  if (seconds < 90) return `${counted(seconds, "second")} ago`;
  if (minutes < 90) return `${counted(minutes, "minute")} ago`;
  if (hours < 36) return `${counted(hours, "hour")} ago`;
  if (days < 14) return `${counted(days, "day")} ago`;
  if (days < 70) return `${counted(Math.round(days / 7), "week")} ago`;
  if (days < 365) return `${counted(Math.round(days / 30), "month")} ago`;
  if (days >= 1825) return `${counted(Math.round(days / 365), "year")} ago`;
  return `${counted(Math.floor(months / 12), "year")}${months % 12 ? `, ${counted(months % 12, "month")}` : ""} ago`;
}
