import { createNodeFetch, proxyFromEnvironment } from "@x/host-node";
import { parseHostPattern } from "@x/pattern";
import type { NetworkOptions } from "@x/shell";
import { Failure } from "../failure.ts";
import { commaList, type FlagValues, list, toggle } from "../flags/declare.ts";

const allowHost = commaList(
  "--allow-host",
  "HOST[:PORT]",
  "let real programs, curl and wget reach this host; *. is any subdomain",
  { accepts: parseHostPattern, expected: "HOST[:PORT], as in example.com or '*.example.com:443'" },
);

export const networkFlags = {
  allowHost,
  allowUrl: list(["--allow-url"], "PREFIX", "let curl and wget reach this origin and path"),
  allowMethod: list(["--allow-method"], "METHOD", "allow this method as well as GET and HEAD"),
  allowAnyUrl: toggle(["--allow-any-url"], "let them reach every public address"),
};

export function chooseNetwork({
  allowHost,
  allowUrl,
  allowMethod,
  allowAnyUrl,
}: FlagValues<typeof networkFlags>): NetworkOptions | undefined {
  if (allowUrl.length === 0 && !allowAnyUrl) {
    if (allowMethod.length > 0) throw new Failure("--allow-method needs --allow-url or --allow-any-url");
    if (allowHost.length === 0) return undefined;
  }
  const wrong = allowUrl.find((prefix) => !/^https?:\/\//i.test(prefix));
  if (wrong !== undefined)
    throw new Failure(`--allow-url ${wrong}: expected an origin and a path, such as https://example.com/api`);
  const methods = ["GET", "HEAD", ...allowMethod.flatMap((names) => names.split(","))];
  return {
    allow: allowUrl,
    hosts: allowHost,
    methods,
    fullAccess: allowAnyUrl,
    fetch: createNodeFetch({ proxy: proxyFromEnvironment(process.env) }),
  };
}
