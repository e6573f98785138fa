import { type Budget, TextBuilder, turn } from "@x/kernel";
import { Failure } from "@x/utility";
import { describe, mapping, type Node, string } from "../nodes/node.ts";
import type { Decoding, Format } from "./format.ts";
import { Keys } from "./keys.ts";
import { Source } from "./source.ts";

function readValue(source: Source, { onComment }: Decoding): Partial<Node> {
  const fence = source.take(/"""|`/y);
  if (fence) return { text: source.takeUntil(fence) };
  // The Go yq takes a comment to start even inside quotes.
  const quoted = source.take(/"[^"\n#;]*[#;][^"\n]*"(?=[ \t]*(?:[#;\n]|$))/y);
  if (quoted) return { text: quoted.slice(1, -1), style: "double" };
  let value = source.take(/.*/y)!.trim();
  if (value.endsWith("\\")) {
    while (value.endsWith("\\")) value = value.slice(0, -1) + source.take(/\n?.*/y)!.trim();
    return { text: value };
  }
  const comment = value.search(/[#;]/);
  if (comment >= 0) onComment?.(value.slice(comment));
  const bare = value.slice(0, comment < 0 ? undefined : comment).trim();
  return { text: bare.replace(/^"([^"]*)"$|^'([^']*)'$/, "$1$2") };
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

function writeValue({ text, style }: Node): string {
  if (/[\n`]/.test(text)) return `"""${text}"""`;
  if (/[#;]/.test(text)) return style === "double" && !text.includes('"') ? `"${text}"` : `\`${text}\``;
  return text === text.trim() ? text : `"${text}"`;
}

function writeKey({ name }: Node): string {
  return /["=:]/.test(name) ? `\`${name}\`` : name;
}

export const ini: Format = {
  *decode(text, decoding) {
    const { heap, onComment, settings } = decoding;
    const [source, keys, root] = [new Source(text), new Keys(), mapping()];
    const values: Node[] = [];
    let section = root;
    let lastColumn = Infinity;
    const refuseEdit = (loss: string): void => {
      if (settings.inPlace) source.fail(`-i would ${loss}; use sed, or redirect the output if that is all right`);
    };
    for (source.take(/\s*/y); !source.isDone; source.take(/\s*/y)) {
      if (heap.budget.tick(8)) yield turn;
      const comment = source.take(/[#;].*/y);
      const name = comment ? undefined : source.take(/\[.+\]/y)?.slice(1, -1);
      if (comment) onComment?.(comment);
      else if (name) {
        if (name === "DEFAULT") refuseEdit("drop the header [DEFAULT]");
        lastColumn = Infinity;
        section = name === "DEFAULT" ? root : (keys.get(root, name) ?? keys.add(root, name, heap.count(mapping())));
        if (section.kind !== "map") source.fail(`the section ${name} has the name of a key`);
      } else {
        const column = source.offset - text.lastIndexOf("\n", source.offset);
        if (column > lastColumn) refuseEdit("make a key of this line, which may continue the value above");
        lastColumn = column;
        const key =
          source.take(/(?:"[^"\n]+"|`[^`\n]+`)[ \t]*[=:]|[^=:\n]+[=:]/y) ?? source.fail("expected KEY = VALUE");
        const bare = key
          .slice(0, -1)
          .trim()
          .replace(/^(["`])(.*)\1$/, "$2");
        if (keys.get(section, bare)) refuseEdit(`keep only the last value of ${bare.slice(0, 60)}`);
        source.take(/[ \t]*/y);
        const value = keys.get(section, bare) ?? keys.add(section, bare, heap.count(string("")));
        values.push(Object.assign(value, readValue(source, decoding)));
      }
    }
    // An edit must leave the references in the file.
    if (!settings.inPlace)
      for (const value of values) value.text = heap.count(string(expand(value, root, keys, heap.budget))).text;
    return [root];
  },

  encode(root, { heap }) {
    if (root.kind === "scalar") return `${root.text}\n`;
    if (root.kind !== "map") throw new Failure("an INI file must be a map; use -o yaml or -o json");
    const output = new TextBuilder(heap.budget);
    const writeValues = (values: readonly Node[]): void => {
      const width = values.reduce((widest, value) => Math.max(widest, writeKey(value).length), 0);
      for (const value of values) {
        if (value.isCollection) throw new Failure(`INI cannot hold a ${describe(value)}; use -o yaml or -o json`);
        output.append(`${writeKey(value).padEnd(width)} = ${writeValue(value)}\n`);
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
