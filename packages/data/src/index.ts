import type { LazyCommand } from "@x/kernel";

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
