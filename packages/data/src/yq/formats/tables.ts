import { type Budget, piecesOf, type Task, TextBuilder, turn } from "@x/kernel";
import { CsvParser, Failure, formatCsvRow } from "@x/utility";
import { describe, mapping, Node, nothing, sequence, string } from "../nodes/node.ts";
import { inferTag } from "../nodes/scalars.ts";
import { asRead, type Edit, readFrom } from "./edit.ts";
import type { Decoding, Format, Settings } from "./format.ts";
import { decodeYaml } from "./yaml/decode.ts";

/** A cell is read as YAML. A string stays exactly as it is, and so does what YAML would take for a comment, a tag or an anchor. */
function* readCell(cell: string, parses: boolean, decoding: Decoding): Task<Node> {
  if (!parses || !/^[\s[{"']|^-(\s|$)|:(\s|$)|\s$/.test(cell) || /(^|\s)#|^\s*[!&]/.test(cell)) {
    return new Node("scalar", inferTag(cell), cell);
  }
  try {
    const [node] = yield* decodeYaml(cell, decoding);
    return !node || node.tag === "!!str" || node.preamble ? string(cell) : readFrom(decoding.edit, node, cell);
  } catch (error) {
    if (error instanceof Failure) return string(cell);
    throw error;
  }
}

/** The delimiter is whatever follows the first cell. */
function layoutOf(text: string, header: readonly string[], given: string | undefined): NonNullable<Edit["table"]> {
  const [hint = "", declared] = (given === undefined && /^sep=([^"\n])\n/.exec(text)) || [];
  const start = text.search(/[^\n\ufeff]/);
  const [first = ""] = header;
  const length = text[start] === '"' ? first.replaceAll('"', '""').length + 2 : first.length;
  return { hint, header, delimiter: given ?? declared ?? (header.length > 1 ? text[start + length] : undefined) };
}

function* decodeTable(text: string, delimiter: string | undefined, parses: boolean, decoding: Decoding): Task<Node[]> {
  const { heap, edit } = decoding;
  const parser = new CsvParser(heap.budget, { delimiter });
  const records = sequence();
  let header: string[] | undefined;
  for (const piece of [...piecesOf(text), undefined]) {
    for (const row of piece === undefined ? parser.end() : parser.push(piece)) {
      if (header) {
        const record = records.adopt(mapping());
        for (const [column, cell] of row.entries())
          record.adopt(yield* readCell(cell, parses, decoding), header[column]!);
        heap.count(record);
      }
      header ??= row;
      if (heap.budget.tick(row.length)) yield turn;
    }
  }
  if (new Set(header).size < (header?.length ?? 0)) {
    throw new Failure("line 1: the header names a column twice, or leaves several unnamed");
  }
  if (edit && header) edit.table = layoutOf(text, header, delimiter);
  return header ? [records] : [];
}

/** The columns of an array of maps are all their keys, where the Go yq drops those that the first lacks. */
function rowsOf({ children }: Node, budget: Budget): (readonly Node[])[] {
  const other = children.find(({ kind }) => kind !== children[0]!.kind);
  if (other) throw new Failure(`the rows of a table must be of one kind, and this one is a ${describe(other)}`);
  if (children[0]?.kind === "scalar") return [children];
  if (children[0]?.kind !== "map") return children.map((row) => row.children);
  const header = [...new Set(children.flatMap((record) => record.children.map(({ name }) => name)))];
  budget.require("maxStringSize", header.length * children.length);
  const blank = nothing("");
  const cellsOf = (record: Node): Node[] => {
    const cells = new Map(record.children.map((cell) => [cell.name, cell]));
    return header.map((name) => cells.get(name) ?? blank);
  };
  return [header.map(string), ...children.map(cellsOf)];
}

function textOf(cell: Node): string {
  if (!cell.isCollection) return cell.text;
  throw new Failure(`a cell must be a scalar, not a ${describe(cell)}; flatten it, or use @json`);
}

function table(dialectOf: (settings: Settings) => [delimiter: string | undefined, parsesCells: boolean]): Format {
  return {
    decode: (text, decoding) => decodeTable(text, ...dialectOf(decoding.settings), decoding),
    encode(node, { heap, settings, edit }) {
      if (node.kind === "scalar") return `${node.text}\n`;
      if (node.kind !== "seq") throw new Failure("a table must be an array of maps, of arrays or of scalars");
      const { hint = "", header, delimiter = dialectOf(settings)[0] } = edit?.table ?? {};
      const output = new TextBuilder(heap.budget);
      output.append(hint);
      if (header && node.children.length === 0) output.append(formatCsvRow(header, delimiter));
      for (const row of rowsOf(node, heap.budget)) {
        const cells = row.map((cell) => asRead(edit, cell) ?? textOf(cell));
        output.append(formatCsvRow(cells, delimiter));
      }
      return output.text;
    },
  };
}

export const csv = table((settings) => [settings.separator, settings.parsesCsvCells]);
export const tsv = table((settings) => ["\t", settings.parsesTsvCells]);
