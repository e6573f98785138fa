import { type Budget, type Task, turn } from "@x/kernel";
import { domino } from "../turndown.ts";

/** Small enough that the depth is checked before the parser, which searches its stack for each tag, grows slow. */
const sliceSize = 4096;

function depthOfLastNode(document: Document): number {
  let depth = 0;
  for (let node = document.lastChild; node; node = node.lastChild) depth++;
  return depth;
}

function requireShallow(root: Element, budget: Budget): void {
  let level = [root];
  for (let depth = 1; level.length > 0; depth++) {
    budget.require("maxNesting", depth);
    budget.charge(level.length);
    level = level.flatMap((element) => Array.from(element.children));
  }
}

/** Parses as a browser would, but runs no script and fetches nothing. It needs no DOM, so it works in a worker. */
export function* parseBody(html: string, budget: Budget): Task<HTMLElement | null> {
  const parser = domino.createIncrementalHTMLParser();
  for (let from = 0; from < html.length; from += sliceSize) {
    parser.write(html.slice(from, from + sliceSize));
    parser.process(() => false);
    budget.require("maxNesting", depthOfLastNode(parser.document()));
    if (budget.tick(sliceSize)) yield turn;
  }
  parser.end();
  parser.process(() => false);
  const { body } = parser.document();
  if (body) requireShallow(body, budget);
  return body;
}
