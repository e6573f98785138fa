import { CommandReader, type ParseLimits, type ParseOptions, type Statement } from "@x/parser";
import { Emitter } from "./emitter.ts";
import { withLeastSyntax } from "./least-syntax.ts";
import { stringLiteral } from "./literals.ts";
import { SourceText } from "./source-text.ts";
import { refuseUnsupported } from "./unsupported.ts";

export interface TranslateOptions {
  readonly limits?: ParseLimits;
}

/**
 * The text of an ES module that imports nothing, and whose default export a shell's `run` takes in place of a script.
 * Throws a `ParseError` or a `TranslateError`.
 */
export function translate(source: string, { limits }: TranslateOptions = {}): string {
  const { body, lines } = withLeastSyntax((options) => readCommands(source, { ...options, limits }));
  refuseUnsupported({ type: "Script", start: 0, end: source.length, body });
  const main = new Emitter(new SourceText(source)).block(body);
  const sourceLines = source.split("\n").map((line) => `  ${stringLiteral(line)},\n`);
  return `// Translated from bash. To run it, pass the default export to a nacre shell's run().

function* main(sh) ${main}

const source = [
${sourceLines.join("")}].join("\\n");

export default { format: 1, main, source, lines: [${lines.join(", ")}] };
`;
}

/** The statements, and the line on which each complete command starts. */
function readCommands(source: string, options: ParseOptions): { body: Statement[]; lines: number[] } {
  const reader = new CommandReader(source, options);
  const body: Statement[] = [];
  const lines: number[] = [];
  for (;;) {
    const { line } = reader;
    const statements = reader.next();
    if (!statements) return { body, lines };
    lines.push(line);
    for (const statement of statements) body.push(statement);
  }
}
