import { createNodeFetch } from "@x/host-node";
import { Bash as PortableBash } from "../bash/bash.ts";
import type { Platform } from "../bash/platform.ts";
import { runtimes } from "./runtimes.ts";

/** just-bash's class of this name. Each `exec` has a new shell, and all share the files. */
export class Bash extends PortableBash {
  /** @internal */
  static override readonly platform: Platform = { checkedFetch: createNodeFetch, runtimes };
}
