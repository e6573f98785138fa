import { type Node, ParseError, parse, walk } from "@x/parser";
import type { Colour } from "./paint.ts";

/** The colour of each code unit of a script, by its syntax if it parses. */
export function highlight(text: string): Colour[] {
  const colours = new Array<Colour>(text.length).fill("plain");
  try {
    const script = parse(text, { comments: true });
    walk(script, (node, parents) => {
      const colour = colourOf(node, parents.at(-1));
      if (colour) colours.fill(colour, node.start, node.end);
    });
    for (const { start, end } of script.comments ?? []) colours.fill("grey", start, end);
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
  }
  return colours;
}

/** A node is painted before its children, so what stays in its colour is its own keywords and operators. */
function colourOf(node: Node, parent: Node | undefined): Colour | undefined {
  switch (node.type) {
    case "Script":
      return "grey";
    case "Word":
      return parent?.type === "SimpleCommand" && parent.words[0] === node ? "blue" : "plain";
    case "Literal":
    case "Escaped":
      return undefined;
    case "SingleQuoted":
    case "DoubleQuoted":
    case "AnsiQuoted":
      return "green";
    case "Parameter":
    case "Assignment":
    case "ArithmeticText":
      return "yellow";
    default:
      return "magenta";
  }
}
