/** The script is valid bash, but a module could not behave as it does. */
export class TranslateError extends Error {
  override readonly name = "TranslateError";
  readonly construct: "alias" | "verbose";
  readonly line: number;

  constructor(construct: TranslateError["construct"], line: number, message: string) {
    super(message);
    this.construct = construct;
    this.line = line;
  }
}
