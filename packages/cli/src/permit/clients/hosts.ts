import { parseHostPattern } from "@x/pattern";
import type { Action } from "@x/permit";
import { leftOut, type Subject, type Translation, withoutCondition } from "./rules.ts";

/** Requests to a host. Leave to fetch a page is no leave for a program to connect, so nothing is allowed. */
export function requestsTo(host: string, action: Action): Translation {
  if (action === "allow") return leftOut("only --allow-host lets scripts reach a host");
  const to = (pattern: string): Subject[] => [{ kind: "host", host: pattern }];
  if (parseHostPattern(host)) return { subjects: to(host) };
  const domain = `*${/(?:\.[^.*]+)*$/.exec(host.slice(host.lastIndexOf("*")))![0]}`;
  return withoutCondition(action, to(parseHostPattern(domain) ? domain : "*"), "a host's wildcard must come first");
}
