import type { LazyCommand } from "@x/kernel";

export const yq: LazyCommand = {
  name: "yq",
  summary: "query and edit YAML, JSON, TOML, XML, INI and CSV",
  load: async () => (await import("./yq/yq.ts")).yq,
};

export const xan: LazyCommand = {
  name: "xan",
  summary: "select, filter, aggregate, join and convert CSV",
  load: async () => (await import("./xan/xan.ts")).xan,
};

export const htmlToMarkdown: LazyCommand = {
  name: "html-to-markdown",
  summary: "convert HTML to Markdown",
  load: async () => (await import("./html/html-to-markdown.ts")).htmlToMarkdown,
};
