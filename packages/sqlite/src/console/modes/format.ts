import type { Value } from "../../engine/connection.ts";
import type { ModeName } from "../../job.ts";

/** How results are printed. */
export class Format {
  mode: Exclude<ModeName, "tabs"> = "list";
  /** `undefined` until someone chooses. */
  headers: boolean | undefined;
  columnSeparator = "|";
  rowSeparator = "\n";
  nullText = "";
  /** A negative one aligns to the right. */
  widths: readonly number[] = [];
  /** The widest that a column of no set width may be, or 0. */
  wrap = 0;
  /** The table that `insert` names. */
  table = '"table"';

  /** As an option chooses it. */
  setMode(mode: ModeName): void {
    this.mode = mode === "tabs" ? "list" : mode;
    const separators = { csv: [","], tabs: ["\t", "\n"], quote: [",", "\n"], ascii: ["\x1f", "\x1e"] };
    const [column, row]: string[] = Reflect.get(separators, mode) ?? [];
    this.columnSeparator = column ?? this.columnSeparator;
    this.rowSeparator = row ?? this.rowSeparator;
  }

  /** As in C, text ends at its first NUL. */
  show(value: Value): string {
    if (value.type === "null") return this.nullText;
    const end = value.text.indexOf("\0");
    return end < 0 ? value.text : value.text.slice(0, end);
  }
}
