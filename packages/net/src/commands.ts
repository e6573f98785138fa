import type { LazyCommand } from "@x/kernel";

/** `curl` and `wget`, loaded on first use. */
export const networkCommands: readonly LazyCommand[] = [
  {
    name: "curl",
    summary: "transfer a URL, within the network's allow-list",
    load: async () => (await import("./curl/curl.ts")).curl,
  },
  {
    name: "wget",
    summary: "download a URL, within the network's allow-list",
    load: async () => (await import("./wget.ts")).wget,
  },
];
