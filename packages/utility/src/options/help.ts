import type { OptionForm, OptionTable } from "./declare.ts";

/** What a utility says of itself: enough for `--help` and for a reference page. */
export interface Manual<Table extends OptionTable = OptionTable> {
  readonly name: string;
  /** One line, in lower case and with no full stop. */
  readonly summary: string;
  /** What follows the name, such as `[OPTION]... [FILE]...`; several for several forms. */
  readonly usage: string | readonly string[];
  readonly options: Table;
  /** Paragraphs to follow the options. */
  readonly notes?: string;
}

const helpColumn = 30;

export function formatHelp({ name, summary, usage, options, notes }: Manual): string {
  const forms = Object.values(options).flatMap((option) => option.forms);
  const missing = forms.filter((form) => form.unsupported).map((form) => form.spelling);
  const synopses = [usage]
    .flat()
    .map((line, index) => `${index === 0 ? "Usage:" : "  or: "} ${name} ${line}`.trimEnd());
  const lines = [
    ...synopses,
    `${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`,
    "",
    ...forms.filter((form) => form.help !== "" && !form.unsupported).map(formatForm),
    formatForm({ spelling: "--help", help: "display this help and exit" }),
    formatForm({ spelling: "--version", help: "output version information and exit" }),
  ];
  if (missing.length > 0) lines.push("", `Not supported: ${missing.join("; ")}`);
  if (notes) lines.push("", notes.trim());
  return `${lines.join("\n")}\n`;
}

function formatForm({ spelling, help }: Pick<OptionForm, "spelling" | "help">): string {
  const margin = `\n${" ".repeat(helpColumn)}`;
  const names = (spelling.startsWith("--") ? "      " : "  ") + spelling;
  return (names.length + 2 > helpColumn ? names + margin : names.padEnd(helpColumn)) + help.replaceAll("\n", margin);
}
