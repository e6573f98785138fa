import { type Budget, TextBuilder, turn } from "@x/kernel";
import { Failure } from "@x/utility";
import { describe, mapping, type Node, string } from "../nodes/node.ts";
import { asRead, type Edit, readFrom, refuseEdit } from "./edit.ts";
import type { Decoding, Format } from "./format.ts";
import { Keys } from "./keys.ts";
import { Source } from "./source.ts";

const inQuotes = /^"([^"]*)"$|^'([^']*)'$/;

/** Gives a value, and how it was written. */
function readValue(source: Source, { onComment, edit }: Decoding): [value: Partial<Node>, written: string] {
  const fence = source.take(/"""|`/y);
  if (fence) {
    const text = source.takeUntil(fence);
    return [{ text }, fence + text + fence];
  }
  // The Go yq takes a comment to start even inside quotes.
  const quoted = source.take(/"[^"\n#;]*[#;][^"\n]*"(?=[ \t]*(?:[#;\n]|$))/y);
  if (quoted) return [{ text: quoted.slice(1, -1), style: "double" }, quoted];
  let value = source.take(/.*/y)!.trim();
  if (value.endsWith("\\")) {
    refuseEdit(edit, source, "join the next line to this value, which ends in a backslash");
    while (value.endsWith("\\")) value = value.slice(0, -1) + source.take(/\n?.*/y)!.trim();
    return [{ text: value }, value];
  }
  const comment = value.search(/[#;]/);
  if (comment >= 0) onComment?.(value.slice(comment));
  const bare = value.slice(0, comment < 0 ? undefined : comment).trim();
  return [{ text: bare.replace(inQuotes, "$1$2") }, bare];
}

/** `%(name)s` stands for a value of the same section, or else of the top. */
function expand(value: Node, root: Node, keys: Keys, budget: Budget): string {
  let size = value.text.length;
  return value.text.replace(/%\(([^()]+)\)s/g, (reference, name: string) => {
    const found = [value.parent!, root]
      .map((map) => keys.get(map, name))
      .find((other) => other?.kind === "scalar" && other !== value);
    size += found?.text.length ?? 0;
    budget.require("maxStringSize", size);
    return found?.text ?? reference;
  });
}

/** Quotes a value that had quotes in the edited file, or that would be read as another without them. */
function writeValue(node: Node, edit: Edit | undefined): string {
  const { text, style } = node;
  if (/[\n`]/.test(text)) {
    if (!/"""|"$/.test(text)) return `"""${text}"""`;
    if (text.includes("`"))
      throw new Failure(`INI has no quotes that can hold this ${describe(node)}; use -o yaml or -o json`);
    return `\`${text}\``;
  }
  if (/[#;]/.test(text)) return style === "double" && !text.includes('"') ? `"${text}"` : `\`${text}\``;
  const former = edit && node.original?.text.match(/^["']/)?.[0];
  if (!former && text === text.trim() && !/^"""|\\$/.test(text) && !inQuotes.test(text)) return text;
  const quote = [former ?? '"', '"'].find((mark) => !text.includes(mark)) ?? "`";
  return quote + text + quote;
}

function writeKey({ name }: Node): string {
  return /["=:]/.test(name) ? `\`${name}\`` : name;
}

export const ini: Format = {
  *decode(text, decoding) {
    const { heap, onComment, settings, edit } = decoding;
    const [source, keys, root] = [new Source(text), new Keys(), mapping()];
    const values: Node[] = [];
    let section = root;
    let lastColumn = Infinity;
    for (source.take(/\s*/y); !source.isDone; source.take(/\s*/y)) {
      if (heap.budget.tick(8)) yield turn;
      const comment = source.take(/[#;].*/y);
      const name = comment ? undefined : source.take(/\[.+\]/y)?.slice(1, -1);
      if (comment) onComment?.(comment);
      else if (name) {
        if (name === "DEFAULT") refuseEdit(edit, source, "drop the header [DEFAULT]");
        lastColumn = Infinity;
        section = name === "DEFAULT" ? root : (keys.get(root, name) ?? keys.add(root, name, heap.count(mapping())));
        if (section.kind !== "map") source.fail(`the section ${name} has the name of a key`);
      } else {
        const column = source.offset - text.lastIndexOf("\n", source.offset);
        if (column > lastColumn)
          refuseEdit(edit, source, "make a key of this line, which may continue the value above");
        lastColumn = column;
        const key =
          source.take(/(?:"[^"\n]+"|`[^`\n]+`)[ \t]*[=:]|[^=:\n]+[=:]/y) ?? source.fail("expected KEY = VALUE");
        const bare = key
          .slice(0, -1)
          .trim()
          .replace(/^(["`])(.*)\1$/, "$2");
        if (keys.get(section, bare)) refuseEdit(edit, source, `keep only the last value of ${bare.slice(0, 60)}`);
        source.take(/[ \t]*/y);
        const value = keys.get(section, bare) ?? keys.add(section, bare, heap.count(string("")));
        const [read, written] = readValue(source, decoding);
        values.push(readFrom(edit, Object.assign(value, read), written));
      }
    }
    // An edit must leave the references in the file.
    if (!settings.inPlace)
      for (const value of values) value.text = heap.count(string(expand(value, root, keys, heap.budget))).text;
    return [root];
  },

  encode(root, { heap, edit }) {
    if (root.kind === "scalar") return `${root.text}\n`;
    if (root.kind !== "map") throw new Failure("an INI file must be a map; use -o yaml or -o json");
    const output = new TextBuilder(heap.budget);
    const writeValues = (values: readonly Node[]): void => {
      const width = values.reduce((widest, value) => Math.max(widest, writeKey(value).length), 0);
      for (const value of values) {
        if (value.isCollection) throw new Failure(`INI cannot hold a ${describe(value)}; use -o yaml or -o json`);
        output.append(`${writeKey(value).padEnd(width)} = ${asRead(edit, value) ?? writeValue(value, edit)}\n`);
      }
    };
    writeValues(root.children.filter(({ kind }) => kind !== "map"));
    for (const section of root.children.filter(({ kind }) => kind === "map")) {
      output.append(`${output.length > 0 ? "\n" : ""}[${section.name}]\n`);
      writeValues(section.children);
    }
    return output.text;
  },
};
