import { Failure } from "@x/utility";
import { decodeFile, readDocumentText } from "../files.ts";
import { encode, type FormatName, formats } from "../formats/registry.ts";
import { computing, each, type Filter, given, type Library, looking, type Scope } from "../language/scope.ts";
import { type Node, nothing, sequence, string } from "../nodes/node.ts";
import { wholeOf } from "../nodes/scalars.ts";
import { textOf } from "./strings.ts";

function encoding(format: FormatName, indent: number): Filter {
  return computing((node, { heap, settings, unterminated }) => {
    const unwraps = settings.unwraps && format !== "json";
    const text = encode(node, format, { heap, settings: { ...settings, indent, unwraps } });
    const isOneLine = format === "csv" || format === "tsv" || (format === "json" && indent === 0);
    return string(isOneLine || unterminated.has(node.name) ? text.replace(/(?<!\n)\n+$/, "") : text);
  });
}

function indented(format: FormatName): Library[string] {
  return (indent) =>
    given(indent, (width = nothing()) => encoding(format, Math.min(Math.max(Number(wholeOf(width)), 0), 64)));
}

function decoding(format: FormatName): () => Filter {
  return () =>
    each(function* (node, scope) {
      scope.unterminated[node.text.endsWith("\n") ? "delete" : "add"](node.name);
      const [document] = yield* formats[format].decode!(node.text, scope);
      if (!document) throw new Failure(`there is no ${format} to decode in an empty string`);
      return [Object.assign(document, { parent: node.parent, key: node.key })];
    });
}

/** A file with several documents becomes a sequence. */
function loading(format: FormatName | undefined): Library[string] {
  return (source) =>
    each(function* (node: Node, scope: Scope) {
      if (scope.settings.noFiles) throw new Failure("file operations have been disabled");
      const [name] = yield* source([node], looking(scope));
      if (!name) throw new Failure("load needs the name of a file");
      const text = yield* readDocumentText(scope.process, name.text);
      if (!format) return [string(text)];
      const documents = yield* decodeFile(
        text,
        format,
        { fileName: name.text, file: 0 },
        { ...scope, hasPreamble: false },
      );
      for (const document of documents) document.isJoint = true;
      return documents.length === 1 ? documents : [documents.length === 0 ? nothing("") : sequence(documents)];
    });
}

/** The quotes open at the first character that needs them. */
function quoteWord(text: string): string {
  return text.replace(/'|[^\w@%+=:,./'-][^']*/g, (part) => (part === "'" ? "\\'" : `'${part}'`));
}

export const conversionFunctions: Library = {
  "to_yaml @yaml/0": () => encoding("yaml", 2),
  "to_yaml/1": indented("yaml"),
  "to_json/0": () => encoding("json", 2),
  "to_json/1": indented("json"),
  "@json/0": () => encoding("json", 0),
  "to_xml/0": () => encoding("xml", 2),
  "to_xml/1": indented("xml"),
  "@xml/0": () => encoding("xml", 0),
  "to_props @props/0": () => encoding("props", 2),
  "to_csv @csv/0": () => encoding("csv", 0),
  "to_tsv @tsv/0": () => encoding("tsv", 0),
  "@base64/0": () => encoding("base64", 0),
  "@uri/0": () => encoding("uri", 0),
  "@sh/0": () => computing((node) => string(quoteWord(textOf(node, "@sh")))),
  "from_yaml @yamld from_json @jsond/0": decoding("yaml"),
  "from_xml @xmld/0": decoding("xml"),
  "from_props @propsd/0": decoding("props"),
  "from_csv @csvd/0": decoding("csv"),
  "from_tsv @tsvd/0": decoding("tsv"),
  "@base64d/0": decoding("base64"),
  "@urid/0": decoding("uri"),
  "load/1": loading("yaml"),
  "load_xml xml_load/1": loading("xml"),
  "load_props/1": loading("props"),
  "load_base64/1": loading("base64"),
  "load_str str_load/1": loading(undefined),
};
