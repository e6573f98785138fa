import { type Task, turn } from "@x/kernel";
import { mapping, type Node, nothing, sequence, string } from "../../nodes/node.ts";
import type { Decoding } from "../format.ts";
import { scanXml } from "./tokens.ts";

/** The children of one name. */
interface Group {
  readonly members: Element[];
  foot: string;
}

class Element {
  readonly texts: string[] = [];
  /** Most elements have no children, and a map is large. */
  groups: Map<string, Group> | undefined;
  lastGroup: Group | undefined;
  /** What was last read inside, which decides whose the next comment is. */
  last: "nothing" | "text" | "element" = "nothing";
  head = "";
  side = "";
  foot = "";

  add(name: string, text?: string): Element {
    const child = new Element();
    if (text !== undefined) child.texts.push(text);
    this.groups ??= new Map();
    if (!this.groups.has(name)) {
      this.lastGroup = { members: [], foot: "" };
      this.groups.set(name, this.lastGroup);
    }
    this.groups.get(name)!.members.push(child);
    return child;
  }

  addComment(text: string): void {
    const joined = (before: string): string => (before && text ? `${before} ${text}` : before + text);
    if (this.last === "nothing") this.head = joined(this.head);
    else if (this.last === "text") this.side = joined(this.side);
    else {
      const { members } = this.lastGroup!;
      const owner = members[0]!.groups ? this.lastGroup! : members.at(-1)!;
      owner.foot = joined(owner.foot);
    }
  }
}

function asYamlComment(text: string): string {
  return (
    text &&
    `#${text
      .replace(/^(?=[a-z])/gim, " ")
      .replace(/(?<! ) +$/, "")
      .replaceAll("\n", "\n#")}`
  );
}

function commented(node: Node, { head, side, foot }: Element): Node {
  return Object.assign(node, { head: asYamlComment(head), side: asYamlComment(side), foot: asYamlComment(foot) });
}

function contentOf({ texts }: Element): Node {
  return texts.length > 1 ? sequence(texts.map(string)) : texts.length > 0 ? string(texts[0]!) : nothing("");
}

function* toNode(element: Element, decoding: Decoding): Task<Node> {
  const { heap, settings } = decoding;
  if (heap.budget.tick(8)) yield turn;
  if (!element.groups) {
    const node = commented(contentOf(element), element);
    if (node.children[0]) [node.children[0].head, node.side] = [node.side, ""];
    return heap.count(node);
  }
  const map = heap.count(mapping());
  if (element.texts.length > 0) map.adopt(contentOf(element), commented(string(settings.contentName), element));
  let head = asYamlComment(element.head);
  for (const [name, { members, foot }] of element.groups) {
    const only = members.length === 1 ? members[0]! : undefined;
    if (only?.head && !only.groups) {
      if (only.texts.length > 0) head = [head, only.head.trim()].filter(Boolean).join("\n");
      else only.side = only.head;
      only.head = "";
    }
    const values: Node[] = [];
    for (const member of members) values.push(yield* toNode(member, decoding));
    map.adopt(
      only ? values[0]! : sequence(values),
      head || foot ? Object.assign(string(name), { head, foot: asYamlComment(foot) }) : name,
    );
    head = "";
  }
  return map;
}

/** Children of one name become a sequence, and attributes, text and instructions get keys of their own. */
export function* decodeXml(text: string, decoding: Decoding): Task<Node[]> {
  const { heap, settings, onComment } = decoding;
  const { budget } = heap;
  const open = [new Element()];
  const local = (name: string): string => (settings.keepsNamespaces ? name : name.slice(name.indexOf(":") + 1));
  let tokens = 0;
  for (const token of scanXml(text)) {
    const element = open.at(-1)!;
    if (token.kind === "open") {
      element.last = "element";
      budget.require("maxNesting", open.push(element.add(local(token.name))));
      tokens += token.attributes.length;
      budget.require("maxTokens", tokens);
      for (const [name, value] of token.attributes) open.at(-1)!.add(settings.attributePrefix + local(name), value);
    } else if (token.kind === "close") open.pop();
    else if (token.kind === "comment") {
      onComment?.(token.text);
      element.addComment(token.text);
    } else if (token.kind === "instruction") {
      if (!settings.skipsInstructions) element.add(settings.instructionPrefix + token.name, token.text);
    } else if (token.kind === "directive") {
      if (!settings.skipsDirectives) element.add(settings.directiveName, token.text);
    } else if (token.text.trim()) {
      element.texts.push(token.text.trim());
      element.last = "text";
    } else continue;
    if (token.kind !== "close") budget.require("maxTokens", ++tokens);
    if (budget.tick(8)) yield turn;
  }
  return [yield* toNode(open[0]!, decoding)];
}
