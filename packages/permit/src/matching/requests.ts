import { isWithin, normalizePath, type RequestEffect } from "@x/kernel";
import { hostOf, parseHostPattern } from "@x/pattern";
import type { Match } from "../policy/policy.ts";
import type { Test } from "./matchers.ts";

export function compileHost({ host, methods }: Extract<Match, { kind: "host" }>, cautious: boolean): Test {
  const pattern = parseHostPattern(host)!;
  const matches = ({ method, url }: RequestEffect): boolean => {
    if (!hasMethod(methods, method) && !(cautious && method === "CONNECT")) return false;
    if (!URL.canParse(url)) return cautious;
    const [name, port] = hostOf(new URL(url));
    return pattern.matches(name, port) || (cautious && pattern.host === "*" && (pattern.port ?? port) === port);
  };
  // Any rule on a URL is narrower.
  const narrowness = (pattern.host.replace("*", "").length + (pattern.port ? 0.5 : 0) + (methods ? 0.25 : 0)) / 1000;
  return { kind: "request", narrowness, matches };
}

function hasMethod(methods: readonly string[] | undefined, method: string): boolean {
  return methods?.some((name) => name.toUpperCase() === method.toUpperCase()) ?? true;
}

export function compileUrl({ prefix, methods }: Extract<Match, { kind: "url" }>, cautious: boolean): Test {
  const wanted = new URL(prefix);
  const directory = serverPath(wanted);
  const matches = ({ method, url }: RequestEffect): boolean => {
    if (!URL.canParse(url)) return cautious;
    const target = new URL(url);
    // A tunnel can carry any request, under either scheme.
    if (method === "CONNECT") return cautious && hostOf(target).join() === hostOf(wanted).join();
    if (originOf(target) !== originOf(wanted) || !hasMethod(methods, method)) return false;
    const readings = [
      isWithin(target.pathname, wanted.pathname.replace(/(?<=.)\/$/, "")),
      isWithin(serverPath(target), directory),
    ];
    return cautious ? readings.includes(true) : !readings.includes(false);
  };
  return { kind: "request", narrowness: directory.length + (methods ? 0.5 : 0), matches };
}

function originOf({ protocol, hostname, port }: URL): string {
  return `${protocol}//${hostname.replace(/\.$/, "")}:${port}`;
}

/** The path as a server that decodes it and tidies it would see it. */
function serverPath({ pathname }: URL): string {
  return normalizePath(
    pathname
      .replace(/%([0-7][0-9a-f])/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
      .replaceAll("\\", "/"),
  );
}
