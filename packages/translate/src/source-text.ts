import { type HereDocument, type Node, ParseError, parse, print, type Statement, walk } from "@x/parser";
import { withLeastSyntax } from "./least-syntax.ts";

/** The script's text, from which the parts that stay bash are cut. */
export class SourceText {
  readonly text: string;
  readonly #lineStarts = [0];

  constructor(text: string) {
    this.text = text;
    for (const { index } of text.matchAll(/\n/g)) this.#lineStarts.push(index + 1);
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.#lineStarts.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#lineStarts[middle]! <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** A statement that parses alone. It is as written wherever it can be, so that its lines keep their numbers. */
  statement(node: Statement): string {
    const written = this.text.slice(node.start, node.end);
    const printed = print(node);
    const bodies = laterHereDocuments(node).map(({ body, delimiter }) => `\n${body.text}${delimiter}`);
    const candidate = written + bodies.join("");
    return reprint(candidate) === printed ? candidate : printed;
  }
}

function laterHereDocuments(root: Node): HereDocument[] {
  const documents: HereDocument[] = [];
  walk(root, (node) => {
    if (node.type === "HereDocument" && node.body.start >= root.end) documents.push(node);
  });
  return documents;
}

function reprint(text: string): string | undefined {
  try {
    const [statement] = withLeastSyntax((options) => parse(text, options)).body;
    return statement && print(statement);
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}
