import { quoteIfNeeded } from "@x/expand";
import { type Effect, type FileEffect, parentOf, type RequestEffect } from "@x/kernel";
import { escapeGlob, hostOf } from "@x/pattern";
import { globForPath } from "./matching/path-glob.ts";
import type { Match, Rule } from "./policy/policy.ts";

/** Quoted as bash would, so that no control character from a script reaches a person's terminal. */
const show = (word: string): string => (word === "" ? "''" : quoteIfNeeded(word));

const isConnection = ({ method, url }: RequestEffect): boolean => method === "CONNECT" && URL.canParse(url);

export function describeEffect(effect: Effect): string {
  switch (effect.kind) {
    case "command":
      return effect.argv.map(show).join(" ");
    case "file":
      return `${verbOf(effect)} ${show(effect.path)}`;
    case "request":
      if (isConnection(effect)) return `connecting to ${show(hostOf(new URL(effect.url)).join(":"))}`;
      return `${show(effect.method)} ${show(effect.url)}`;
    case "env":
      return `giving ${show(effect.name)} to ${show(effect.program)}`;
  }
}

function verbOf({ operation, access }: FileEffect): string {
  if (operation === "remove") return "removing";
  if (operation === "rename") return "moving";
  return access === "read" ? "reading" : "writing";
}

/** A match in one line, such as `argv-vec git push`. */
export function describeMatch({ kind, ...fields }: Match): string {
  const values = Object.values(fields).filter((value) => value !== undefined && typeof value !== "function");
  return [kind, ...values.flat()].join(" ");
}

/** What "always" should cover: enough to stop the asking, and no more than the rule that asked. */
export function suggestMatch(effect: Effect, asking: Rule | undefined): Match {
  switch (effect.kind) {
    case "command": {
      const [name = "", next = ""] = effect.argv;
      const kind = asking?.match.kind;
      if (kind === "ast-pred") return { kind: "argv-vec", vec: effect.argv };
      if (asking && kind !== "cmd-name" && kind !== "origin") return asking.match;
      const hasSubcommand = effect.origin === "program" && /^[a-z][a-z-]*$/.test(next);
      return hasSubcommand ? { kind: "argv-vec", vec: [name, next] } : { kind: "cmd-name", name };
    }
    case "file": {
      const directory = parentOf(effect.path);
      const broad = asking?.match.kind === "path" && asking.match.glob.endsWith("/**") && directory !== "/";
      const glob = globForPath(broad ? directory : effect.path);
      return { kind: "path", access: effect.access, glob: broad ? `${glob}/*` : glob };
    }
    case "request":
      if (isConnection(effect)) return { kind: "host", host: hostOf(new URL(effect.url)).join(":") };
      return { kind: "url", prefix: new URL(effect.url).origin, methods: [effect.method] };
    case "env":
      return { kind: "env", name: escapeGlob(effect.name) };
  }
}
