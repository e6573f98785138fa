import { changeText, TextBuilder } from "@x/kernel";
import { Failure } from "@x/utility";
import { describe, type Node } from "../../nodes/node.ts";
import { asRead } from "../edit.ts";
import type { Encoding, Settings } from "../format.ts";

const entities: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&#34;",
  "'": "&#39;",
  "\t": "&#x9;",
  "\n": "&#xA;",
  "\r": "&#xD;",
};

function checkName(name: string): string {
  if (/^[\p{L}_:][\p{L}\p{N}_:.-]*$/u.test(name)) return name;
  throw new Failure(`"${name}" is not a valid name in XML`);
}

function scalarText(node: Node, role: string): string {
  if (node.isCollection) throw new Failure(`${role} must be a scalar in XML, not a ${describe(node)}`);
  return node.text;
}

function bare(comment: string): string {
  return comment.replace("#", "");
}

/** Only tags start new lines, so a comment follows directly on what is before it, as in the Go yq. */
class Writer {
  readonly output: TextBuilder;
  readonly #encoding: Encoding;
  readonly #settings: Settings;
  #depth = 0;
  #hasTag = false;
  #isLeaf = false;

  constructor(encoding: Encoding) {
    this.output = new TextBuilder(encoding.heap.budget);
    this.#encoding = encoding;
    this.#settings = encoding.settings;
  }

  document(root: Node): void {
    const declaration = root.children.find(({ name }) => name === `${this.#settings.instructionPrefix}xml`);
    if (declaration) this.output.append(`${this.#special(declaration)}\n`);
    this.#comment(root.preamble.replace(/^---\n/gm, ""), "\n");
    if (root.kind === "scalar") {
      this.output.append(this.#escape(root.text));
      return;
    }
    if (root.kind !== "map")
      throw new Failure(`an XML document must be a map, not a ${describe(root)}; use -o yaml or -o json`);
    this.#commentsBefore(root);
    for (const value of root.children) {
      this.#commentsBefore(value.keyNode, "\n");
      const special = this.#special(value);
      if (special === undefined) this.#element(value.name, value);
      else if (value !== declaration) this.output.append(`${special}\n`);
      this.#comment(bare(value.keyNode.foot));
    }
    this.#comment(bare(root.foot));
    this.output.append("\n");
  }

  #escape(text: string, special = /[&<>"'\t\r]/g): string {
    return changeText(
      text,
      (piece) => piece.replace(special, (character) => entities[character]!),
      this.#encoding.heap.budget,
    );
  }

  /** An instruction or a directive. */
  #special(value: Node): string | undefined {
    const { instructionPrefix, directiveName } = this.#settings;
    if (value.name === directiveName) return `<!${scalarText(value, "a directive")}>`;
    if (!value.name.startsWith(instructionPrefix)) return undefined;
    const text = scalarText(value, "an instruction");
    if (text.includes("?>")) throw new Failure("an instruction cannot have ?> in it");
    return `<?${checkName(value.name.slice(instructionPrefix.length))}${text && " "}${text}?>`;
  }

  #commentsBefore({ head, side }: Node, after = ""): void {
    this.#comment(bare(head) + bare(side), after);
  }

  #comment(comment: string, after = ""): void {
    if (!comment) return;
    const hasLines = comment.slice(1, -1).includes("\n");
    const text = hasLines
      ? comment
          .replace(/\n$/, "")
          .replace(/^ *# ?/gm, "")
          .replace(/^(?![ \n])/, " ")
      : comment.replace(/^\s*#(.*)\n?/, "$1");
    if (text.includes("-->")) throw new Failure("a comment in XML cannot have --> in it");
    this.output.append(`<!--${text}${/[ \n]/.test(text.at(-1) ?? "") ? "" : " "}-->${after}`);
  }

  #startLine(): void {
    const { indent } = this.#settings;
    if (this.#hasTag && indent > 0) this.output.append(`\n${" ".repeat(indent * this.#depth)}`);
    this.#hasTag = true;
  }

  #isAttribute({ name }: Node): boolean {
    const { attributePrefix, contentName, directiveName, instructionPrefix } = this.#settings;
    return (
      name.startsWith(attributePrefix) &&
      name !== contentName &&
      name !== directiveName &&
      !name.startsWith(instructionPrefix)
    );
  }

  #attribute(value: Node): string {
    const name = checkName(value.name.slice(this.#settings.attributePrefix.length));
    return ` ${name}="${this.#escape(scalarText(value, "an attribute"), /[&<>"'\t\n\r]/g)}"`;
  }

  #element(name: string, node: Node): void {
    this.#encoding.heap.budget.charge(8);
    if (node.kind === "seq") {
      this.#commentsBefore(node);
      for (const item of node.children) this.#element(name, item);
    } else {
      const attributes = node.children.filter((value) => this.#isAttribute(value));
      this.#startLine();
      this.output.append(`<${checkName(name)}${attributes.map((value) => this.#attribute(value)).join("")}>`);
      this.#depth++;
      this.#isLeaf = true;
      this.#comment(bare(node.head));
      for (const value of node.children) this.#entry(value);
      if (node.kind !== "map") {
        this.#content(node);
        this.#comment(bare(node.side));
      }
      this.#depth--;
      if (!this.#isLeaf) this.#startLine();
      this.#isLeaf = false;
      this.output.append(`</${name}>`);
    }
    this.#comment(bare(node.foot));
  }

  #content(node: Node): void {
    this.output.append(this.#escape(asRead(this.#encoding.edit, node) ?? scalarText(node, "the text of an element")));
  }

  #entry(value: Node): void {
    this.#commentsBefore(value.keyNode);
    const special = this.#special(value);
    if (special !== undefined) this.output.append(special);
    else if (value.name === this.#settings.contentName) {
      this.#commentsBefore(value);
      this.#content(value);
      this.#comment(bare(value.foot));
    } else if (!this.#isAttribute(value)) this.#element(value.name, value);
    this.#comment(bare(value.keyNode.foot));
  }
}

export function encodeXml(root: Node, encoding: Encoding): string {
  const writer = new Writer(encoding);
  writer.document(root);
  return writer.output.text;
}
