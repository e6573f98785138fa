import type { LazyCommand } from "@x/kernel";

export const yq: LazyCommand = {
  name: "yq",
  summary: "query and edit YAML, JSON, TOML, XML, CSV and TSV",
  load: async () => (await import("./yq.ts")).yq,
};
