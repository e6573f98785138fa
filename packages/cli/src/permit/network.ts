import { createNodeFetch } from "@x/host-node";
import type { Rule, Ruleset, ShellOptions } from "@x/shell";
import { Failure } from "../failure.ts";
import { type FlagValues, list, toggle } from "../flags/declare.ts";

export const networkFlags = {
  allowUrl: list(["--allow-url"], "PREFIX", "let curl and wget reach this origin and path"),
  allowMethod: list(["--allow-method"], "METHOD", "allow this method as well as GET and HEAD"),
  allowAnyUrl: toggle(["--allow-any-url"], "let them reach every public address"),
};

const clients = ["curl", "wget"].map((name) => ({ kind: "cmd-name", name }) as const);

/** The option for the shell, and rules that lift the default ban on network commands, or say what would. */
export function chooseNetwork({ allowUrl, allowMethod, allowAnyUrl }: FlagValues<typeof networkFlags>): {
  network: ShellOptions["network"];
  granted: Ruleset[];
} {
  if (allowUrl.length === 0 && !allowAnyUrl) {
    if (allowMethod.length > 0) throw new Failure("--allow-method needs --allow-url or --allow-any-url");
    const reason = "the network is disabled; whoever runs nacre can allow a URL with --allow-url PREFIX";
    const rules = clients.map((match): Rule => ({ action: "deny", match, reason }));
    return { network: undefined, granted: [{ name: "default rules", rules }] };
  }
  const wrong = allowUrl.find((prefix) => !/^https?:\/\//i.test(prefix));
  if (wrong !== undefined)
    throw new Failure(`--allow-url ${wrong}: expected an origin and a path, such as https://example.com/api`);
  const methods = ["GET", "HEAD", ...allowMethod.flatMap((names) => names.split(","))];
  const rules = clients.map((match): Rule => ({ action: "allow", match }));
  return {
    network: { allow: allowUrl, methods, fullAccess: allowAnyUrl, fetch: createNodeFetch() },
    granted: [{ name: "--allow-url", rules }],
  };
}
