import type { Node } from "../nodes/node.ts";
import type { Source } from "./source.ts";

/** The file that `-i` will replace. Its decoder notes here what the encoder needs to write it in the same form. */
export interface Edit {
  readonly fileName: string;
  /** Whether JSON has a value on each line. */
  isLines?: boolean;
  /** A table's line such as `sep=;`, if it has one, its delimiter and its columns. */
  table?: { readonly hint: string; readonly delimiter: string | undefined; readonly header: readonly string[] };
}

/** Fails if the text is being edited, since writing it again would cause the loss. */
export function refuseEdit(edit: Edit | undefined, source: Source, loss: string): void {
  if (edit) source.fail(`-i would ${loss}; use sed, or redirect the output if that is all right`);
}

function outline({ tag, text, children }: Node): string {
  return `${tag}${JSON.stringify(text)}[${children.map((child) => JSON.stringify(child.name) + outline(child))}]`;
}

/** Notes the text that a value was read from, for `asRead`. */
export function readFrom(edit: Edit | undefined, node: Node, text: string): Node {
  if (edit && (node.isCollection || text !== node.text)) node.original = { text, outline: outline(node) };
  return node;
}

/** The text that a value was read from, if that is not its own, and the value has not changed since. */
export function asRead(edit: Edit | undefined, node: Node): string | undefined {
  return edit && node.original && node.original.outline === outline(node) ? node.original.text : undefined;
}
