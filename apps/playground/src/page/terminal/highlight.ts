import { type Node, ParseError, parse, walk } from "@x/parser";
import { visible } from "../text.ts";
import { type Colour, paint } from "./paint.ts";

/** The text before and after an offset, coloured by its syntax if it parses. Each line sets its own colour. */
export function highlight(text: string, offset: number): [string, string] {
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
  const render = (from: number, to: number): string => {
    let painted = "";
    for (let start = from, end = from; start < to; start = end) {
      while (end < to && colours[end] === colours[start] && (end === start || text[end - 1] !== "\n")) end++;
      painted += paint(colours[start]!, visible(text.slice(start, end)));
    }
    return painted;
  };
  return [render(0, offset), render(offset, text.length)];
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
