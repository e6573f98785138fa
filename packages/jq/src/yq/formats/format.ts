import type { Budget, Task } from "@x/kernel";
import type { Value } from "../../values/value.ts";

/** Malformed input, or a value that a format cannot hold. */
export class FormatError extends Error {}

export interface Style {
  readonly indent: number;
  /** Drop the input's own styles, such as flow collections and quotes. */
  readonly pretty: boolean;
  /** Print a string without quotes. */
  readonly unwrap: boolean;
  readonly separator: string | undefined;
}

export interface Document {
  readonly value: Value;
  /** Writes a result in the document's own format, keeping what the value does not hold, such as comments. */
  readonly rewrite?: (result: Value, style: Style) => string;
  /** Set if writing the document again would drop its comments. */
  readonly losesComments?: boolean;
}

export interface Format {
  decode(text: string, budget: Budget, style: Style): Task<Document[]>;
  /** Ends with a newline. */
  encode(value: Value, budget: Budget, style: Style): string;
}
