import { type Budget, piecesOf, type Task, TextBuilder, turn } from "@x/kernel";
import { Failure } from "@x/utility";
import { CsvParser } from "@x/utility/csv";
import { describe, mapping, Node, nothing, sequence, string } from "../nodes/node.ts";
import { inferTag } from "../nodes/scalars.ts";
import type { Decoding, Format, Settings } from "./format.ts";
import { decodeYaml } from "./yaml/decode.ts";

/** A cell is read as YAML. One that is a string stays exactly as it is, and so does one with a comment in it. */
function* readCell(cell: string, parses: boolean, decoding: Decoding): Task<Node> {
  if (!parses || !/^[\s[{!&"']|^-(\s|$)|:(\s|$)|\s$/.test(cell) || /(^|\s)#/.test(cell)) {
    return new Node("scalar", inferTag(cell), cell);
  }
  try {
    const [node] = yield* decodeYaml(cell, decoding);
    return !node || node.tag === "!!str" || node.preamble ? string(cell) : node;
  } catch (error) {
    if (error instanceof Failure) return string(cell);
    throw error;
  }
}

function* decodeTable(text: string, delimiter: string | undefined, parses: boolean, decoding: Decoding): Task<Node[]> {
  const { heap } = decoding;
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

function writeCell(cell: Node, delimiter: string): string {
  const { text } = cell;
  if (cell.isCollection)
    throw new Failure(`a cell must be a scalar, not a ${describe(cell)}; flatten it, or use @json`);
  return text.includes(delimiter) || /^\s|["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function table(dialectOf: (settings: Settings) => [delimiter: string | undefined, parsesCells: boolean]): Format {
  return {
    decode: (text, decoding) => decodeTable(text, ...dialectOf(decoding.settings), decoding),
    encode(node, { heap, settings }) {
      if (node.kind === "scalar") return `${node.text}\n`;
      if (node.kind !== "seq") throw new Failure("a table must be an array of maps, of arrays or of scalars");
      const [delimiter = ","] = dialectOf(settings);
      const output = new TextBuilder(heap.budget);
      for (const row of rowsOf(node, heap.budget))
        output.append(`${row.map((cell) => writeCell(cell, delimiter)).join(delimiter)}\n`);
      return output.text;
    },
  };
}

export const csv = table((settings) => [settings.separator, settings.parsesCsvCells]);
export const tsv = table((settings) => ["\t", settings.parsesTsvCells]);
