import { createNodeFetch, proxyFromEnvironment } from "@x/host-node";
import type { NetworkOptions } from "@x/shell";
import { Failure } from "../failure.ts";
import { type FlagValues, list, toggle } from "../flags/declare.ts";

export const networkFlags = {
  allowUrl: list(["--allow-url"], "PREFIX", "let curl and wget reach this origin and path"),
  allowMethod: list(["--allow-method"], "METHOD", "allow this method as well as GET and HEAD"),
  allowAnyUrl: toggle(["--allow-any-url"], "let them reach every public address"),
};

export function chooseNetwork({
  allowUrl,
  allowMethod,
  allowAnyUrl,
}: FlagValues<typeof networkFlags>): NetworkOptions | undefined {
  if (allowUrl.length === 0 && !allowAnyUrl) {
    if (allowMethod.length > 0) throw new Failure("--allow-method needs --allow-url or --allow-any-url");
    return undefined;
  }
  const wrong = allowUrl.find((prefix) => !/^https?:\/\//i.test(prefix));
  if (wrong !== undefined)
    throw new Failure(`--allow-url ${wrong}: expected an origin and a path, such as https://example.com/api`);
  const methods = ["GET", "HEAD", ...allowMethod.flatMap((names) => names.split(","))];
  return {
    allow: allowUrl,
    methods,
    fullAccess: allowAnyUrl,
    fetch: createNodeFetch({ proxy: proxyFromEnvironment(process.env) }),
  };
}
