/** A line of the table. */
export interface Finding {
  readonly subject: string;
  readonly result: string;
  readonly goal: string;
  readonly met: boolean;
}

/** What one row of the benchmark found. */
export interface Report {
  readonly findings: readonly Finding[];
  /** The figures behind the findings, under a line of headings. */
  readonly details?: readonly (readonly string[])[];
}

/** To three significant digits. */
export function figure(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

export function markdownTable(lines: readonly (readonly string[])[]): string {
  const [headings = [], ...body] = lines.map((cells) => cells.map((cell) => cell.replaceAll("|", "\\|")));
  const widths = headings.map((heading, column) =>
    Math.max(3, heading.length, ...body.map((cells) => cells[column]!.length)),
  );
  return [headings, widths.map((width) => "-".repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |\n`)
    .join("");
}

export function findingsTable(findings: readonly Finding[]): string {
  return markdownTable([
    ["Measure", "Result", "Goal", "Met"],
    ...findings.map(({ subject, result, goal, met }) => [subject, result, goal, met ? "yes" : "no"]),
  ]);
}
