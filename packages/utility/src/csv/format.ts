const special = /["\r\n]/;

/** One row and its newline, quoted only where needed. A lone empty field is quoted, lest it read as a blank line. */
export function formatCsvRow(fields: readonly string[], delimiter = ","): string {
  if (fields.length === 1 && fields[0] === "") return '""\n';
  const cells = fields.map((field) =>
    field.includes(delimiter) || special.test(field) ? `"${field.replaceAll('"', '""')}"` : field,
  );
  return `${cells.join(delimiter)}\n`;
}
