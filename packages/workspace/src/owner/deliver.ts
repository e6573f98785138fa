import { statSync } from "node:fs";
import { ifPossible } from "@x/host-node/internal";
import { WorkspaceError } from "../errors.ts";
import { realSessionPath } from "./claim.ts";
import { ask, type Request } from "./line.ts";
import { holderOf, patience } from "./lock.ts";

/** Has a file's owner do it. If it has none, `serve` becomes the owner for that long, or gives `undefined` if it cannot. */
export async function deliver(
  file: string,
  request: Request,
  serve: (path: string, request: Request) => Promise<{ readonly value: unknown } | undefined>,
): Promise<unknown> {
  const missing = new WorkspaceError("damaged", "no session has been saved there");
  const path = ifPossible(() => realSessionPath(file));
  if (path === undefined) throw missing;
  for (const deadline = Date.now() + patience.totalMs; ; ) {
    const holder = holderOf(path);
    if (!holder && !ifPossible(() => statSync(path).size)) throw missing;
    const reply = await (holder ? ask(holder, request) : serve(path, request));
    if (reply) return reply.value;
    if (holder && Date.now() > deadline)
      throw new WorkspaceError("in-use", `process ${holder.pid} is using it, and does not answer`);
    if (holder) await new Promise((done) => setTimeout(done, patience.pauseMs));
  }
}
