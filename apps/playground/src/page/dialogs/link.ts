import { element, notify } from "../dom.ts";
import { readPolicy } from "../panels/read-policy.ts";
import { defaultPolicy } from "../sample.ts";
import { counted, linesOf, visible } from "../text.ts";
import { choose } from "./choose.ts";

/** It travels in the fragment, which no server sees. */
export interface Link {
  readonly script: string;
  readonly policy: string | undefined;
}

/** Shows what the address carries. Neither script nor policy is used unless the person agrees. */
export async function offerLink(onAccept: (link: Link) => void): Promise<void> {
  const fields = new URLSearchParams(location.hash.slice(1));
  const link = { script: fields.get("script") ?? "", policy: fields.get("policy") ?? undefined };
  if (link.script === "" && link.policy === undefined) return;
  history.replaceState(null, "", location.href.split("#")[0]);
  const fault = link.policy === undefined ? undefined : readPolicy(link.policy).faults[0];
  const accept =
    link.script === "" ? "Use the policy" : link.policy === undefined ? "Run it" : "Run it with this policy";
  const choice = await choose({
    title: "This link carries something to run",
    body: [
      element("p", {}, "Nothing has run. Read it first: it would work on the files that you have here."),
      ...quoted("Script", link.script || undefined),
      ...quoted("Policy, until you reload", link.policy),
      fault &&
        element("p", { className: "fault" }, visible(`Its policy is wrong. Line ${fault.line}: ${fault.message}`)),
    ],
    choices: fault ? { dismiss: "Dismiss" } : { dismiss: "Dismiss", accept },
    safe: "dismiss",
    primary: "accept",
  });
  if (choice === "accept") onAccept(link);
}

export async function shareLink({ script, policy }: Link): Promise<void> {
  const fields = new URLSearchParams(script === "" ? {} : { script });
  if (policy !== undefined && policy !== defaultPolicy) fields.set("policy", policy);
  if (fields.size === 0) return notify("There is nothing to share yet. Type a command, or change the policy.");
  const url = `${location.href.split("#")[0]}#${fields}`;
  const address = element("input", { value: url, readOnly: true, ariaLabel: "Link", onfocus: () => address.select() });
  const cargo = [script !== "" && "this command", fields.has("policy") && "your policy"].filter(Boolean).join(" and ");
  const choice = await choose({
    title: "Share a link",
    body: [
      element("p", {}, `It carries ${cargo}, but no files. Whoever opens it is asked first.`),
      ...quoted("Script", script || undefined),
      address,
    ],
    choices: navigator.clipboard ? { close: "Close", copy: "Copy the link" } : { close: "Close" },
    safe: "close",
    primary: "copy",
  });
  if (choice === "copy") await navigator.clipboard.writeText(url);
}

/** The count gives away what blank lines would push out of sight. */
function quoted(title: string, text: string | undefined): HTMLElement[] {
  if (text === undefined) return [];
  return [element("h3", {}, `${title} · ${counted(linesOf(text).length, "line")}`), element("pre", {}, visible(text))];
}
