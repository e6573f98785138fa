import { type Task, turn } from "@x/kernel";
import { mapping, type Node, nothing, sequence, string } from "../../nodes/node.ts";
import { readFrom, refuseEdit } from "../edit.ts";
import type { Decoding } from "../format.ts";
import { Source } from "../source.ts";
import { scanXml } from "./tokens.ts";

/** The children of one name. */
interface Group {
  readonly members: Element[];
  foot: string;
}

class Element {
  readonly texts: string[] = [];
  /** In an edit, its text with the space around it. */
  written = "";
  /** Whether it has more inside than attributes, text and comments. */
  hasChildren = false;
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

function contentOf({ texts, written }: Element, { edit }: Decoding): Node {
  if (texts.length > 1) return sequence(texts.map(string));
  return texts.length > 0 ? readFrom(edit, string(texts[0]!), written) : nothing("");
}

function* toNode(element: Element, decoding: Decoding): Task<Node> {
  const { heap, settings } = decoding;
  if (heap.budget.tick(8)) yield turn;
  if (!element.groups) {
    const node = commented(contentOf(element, decoding), element);
    if (node.children[0]) [node.children[0].head, node.side] = [node.side, ""];
    return heap.count(node);
  }
  const map = heap.count(mapping());
  if (element.texts.length > 0)
    map.adopt(contentOf(element, decoding), commented(string(settings.contentName), element));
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
  const { heap, settings, onComment, edit } = decoding;
  const source = new Source(text);
  const { budget } = heap;
  const open = [new Element()];
  const local = (name: string): string => (settings.keepsNamespaces ? name : name.slice(name.indexOf(":") + 1));
  const addChild = (parent: Element, name: string, content?: string): Element => {
    if (parent.groups?.has(name) && parent.groups.get(name) !== parent.lastGroup)
      refuseEdit(edit, source, `move this ${name.slice(0, 60)} up to the others of its name`);
    parent.hasChildren = true;
    return parent.add(name, content);
  };
  const close = ({ texts, written, hasChildren }: Element): void => {
    if (texts.length > (hasChildren ? 0 : 1))
      refuseEdit(edit, source, "move the text that is mixed with markup in this element");
    // Space on one line is an element's text, and not indentation.
    if (texts.length === 0 && !hasChildren && /^[^\n]+$/.test(written)) texts.push("");
  };
  let tokens = 0;
  for (const token of scanXml(source)) {
    const element = open.at(-1)!;
    if (token.kind === "open") {
      element.last = "element";
      budget.require("maxNesting", open.push(addChild(element, local(token.name))));
      tokens += token.attributes.length;
      budget.require("maxTokens", tokens);
      for (const [name, value] of token.attributes) open.at(-1)!.add(settings.attributePrefix + local(name), value);
    } else if (token.kind === "close") close(open.pop()!);
    else if (token.kind === "comment") {
      onComment?.(token.text);
      element.addComment(token.text);
    } else if (token.kind === "instruction") {
      if (!settings.skipsInstructions) addChild(element, settings.instructionPrefix + token.name, token.text);
    } else if (token.kind === "directive") {
      if (!settings.skipsDirectives) addChild(element, settings.directiveName, token.text);
    } else {
      if (edit) element.written += token.text;
      if (!token.text.trim()) continue;
      element.texts.push(token.text.trim());
      element.last = "text";
    }
    if (token.kind !== "close") budget.require("maxTokens", ++tokens);
    if (budget.tick(8)) yield turn;
  }
  return [yield* toNode(open[0]!, decoding)];
}
