import { readFileSync } from "node:fs";
import { ifPossible } from "@x/host-node/internal";
import { WorkspaceError } from "../errors.ts";
import { isLayout, type Layout } from "../layout/layout.ts";

export const formatOneMark = "nacre-session {";
const writes = { overlay: "staged", rw: "direct", ro: "refused" } as const;

interface Written extends Omit<Layout, "mounts"> {
  readonly mounts: readonly { readonly point: string; readonly host: string; readonly access: keyof typeof writes }[];
}

/** A session of format 1 is a line that gives its layout, and then a snapshot of its shell with all the changes. */
export function readFormatOne(path: string): { layout: Layout; snapshot: Uint8Array } {
  const bytes = readFileSync(path);
  const end = bytes.indexOf("\n");
  const layout = ifPossible(() => {
    const { mounts, project, sandbox } = JSON.parse(bytes.toString("utf8", formatOneMark.length - 1, end)) as Written;
    const read = {
      mounts: mounts.map(({ point, host, access }) => ({ point, host, writes: writes[access] })),
      project,
      sandbox,
    };
    return isLayout(read) ? read : undefined;
  });
  if (!layout) throw new WorkspaceError("damaged", "its first line is damaged");
  return { layout, snapshot: bytes.subarray(end + 1) };
}
