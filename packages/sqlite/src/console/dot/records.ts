export interface Dialect {
  readonly column: string;
  readonly row: string;
  readonly quotes: boolean;
}

export interface Delimited {
  readonly line: number;
  readonly fields: string[];
}

/** Reads delimited text as `sqlite3` does: a misplaced quote is kept, with a warning. */
export function* readRecords(
  chunks: Iterable<string>,
  { column, row, quotes }: Dialect,
  warn: (line: number, message: string) => void,
): Generator<Delimited> {
  let state: "start" | "bare" | "quoted" | "closed" = "start";
  let record: Delimited = { line: 1, fields: [] };
  let line = 1;
  let field = "";
  for (const chunk of chunks) {
    for (const character of chunk) {
      if (character === row) line++;
      if (state === "quoted") {
        if (character === '"') state = "closed";
        else field += character;
      } else if (character === column || character === row) {
        record.fields.push(state === "bare" && quotes && character === row ? field.replace(/\r$/, "") : field);
        field = "";
        state = "start";
        if (character === column) continue;
        yield record;
        record = { line, fields: [] };
      } else if (state === "closed") {
        if (character === "\r") continue;
        if (character !== '"') warn(line, 'unescaped " character');
        field += character === '"' ? '"' : `"${character}`;
        state = "quoted";
      } else if (state === "start" && quotes && character === '"') state = "quoted";
      else {
        field += character;
        state = "bare";
      }
    }
  }
  if (state === "quoted") warn(record.line, 'unterminated "-quoted field');
  if (state !== "start" || record.fields.length > 0) yield { line: record.line, fields: [...record.fields, field] };
}
