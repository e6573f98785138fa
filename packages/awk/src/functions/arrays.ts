import { isLong, lengthy, patiently, type Task, toTask } from "@x/kernel";
import { Failure } from "@x/utility";
import { compileWait } from "../compile/calls.ts";
import type { Evaluate } from "../compile/emitter.ts";
import { AwkArray, Cell } from "../runtime/cells.ts";
import type { Machine } from "../runtime/machine.ts";
import { sortedKeys } from "../runtime/sorting.ts";
import { patternSplitter, regexSplitter, type Splitter, separatorSplitter, splitCsv } from "../runtime/splitting.ts";
import { InputText, Subscript, type Value } from "../runtime/values.ts";
import type { Builtin, CallSite } from "./call-site.ts";

interface Pieces {
  readonly fields: readonly string[];
  readonly separators: readonly string[];
  /** Puts the fields in the array, if their elements have been made. */
  readonly fill?: () => void;
}

function* cutInTurns({ budget }: Machine, cut: () => Pieces, array: AwkArray): Task<Pieces> {
  const pieces = yield* toTask(patiently(budget, cut));
  return { ...pieces, fill: yield* array.prepareFill(pieces.fields) };
}

function splitting(takeSplitter: (site: CallSite, machine: Machine) => Evaluate<Splitter>): Builtin {
  return (site, machine) => {
    const [subject, target, splitter, gaps] = [
      site.text(),
      site.array(),
      takeSplitter(site, machine),
      site.next && site.array(),
    ];
    return () => {
      const [text, array, split, gapArray] = [machine.scanned(subject()), target(), splitter(), gaps?.()];
      if (array === gapArray)
        throw new Failure(`${site.call.text}: cannot use the same array for second and fourth args`);
      const cut = (): Pieces => {
        const separators: string[] = [];
        return { fields: split(text, gapArray && separators), separators };
      };
      const { fields, separators, fill } = isLong(text)
        ? lengthy(machine.budget, [site, text], cutInTurns(machine, cut, array))
        : cut();
      machine.budget.charge(fields.length);
      if (fill) fill();
      else array.fill(fields);
      gapArray?.clear();
      for (const [index, gap] of separators.entries())
        if (gap !== undefined) gapArray!.at(index).set(new InputText(gap));
      return fields.length;
    };
  };
}

/** A tree of plain values, which outlives the clearing of the array that it was taken from. */
type Snapshot = Value | Map<string | number, Snapshot>;

function snapshot(machine: Machine, content: Value | AwkArray, depth: number): Snapshot {
  if (!(content instanceof AwkArray)) return content;
  machine.budget.require("maxNesting", depth);
  return new Map([...content.cells].map(([key, cell]) => [key, snapshot(machine, cell.content, depth + 1)]));
}

function restore(cell: Cell, saved: Snapshot): void {
  if (!(saved instanceof Map)) return void cell.set(saved);
  const array = cell.array();
  for (const [key, inner] of saved) restore(array.at(key), inner);
}

function* sortInto(
  machine: Machine,
  source: AwkArray,
  target: AwkArray,
  order: string,
  keepsKeys: boolean,
): Task<number> {
  const keys = yield* sortedKeys(machine, source, order || (keepsKeys ? "@ind_str_asc" : "@val_type_asc"));
  const items = keys.map((key) => (keepsKeys ? `${key}` : snapshot(machine, source.cells.get(key)?.content, 1)));
  target.clear();
  for (const [index, item] of items.entries()) restore(target.at(index + 1), item);
  return items.length;
}

function sorting(keepsKeys: boolean): Builtin {
  return (site, machine) => {
    const [source, target, order] = [site.array(), site.next && site.array(), site.next && site.text()];
    return compileWait(site.compiler, () => {
      const array = source();
      return sortInto(machine, array, target?.() ?? array, order?.() ?? "", keepsKeys);
    });
  };
}

function typeOf(subject: Value | Cell): string {
  const content = subject instanceof Cell ? subject.content : subject;
  if (content instanceof AwkArray) return "array";
  if (content instanceof InputText) return content.number === undefined ? "string" : "strnum";
  if (content instanceof Subscript) return typeof content.text;
  if (content === undefined) return subject instanceof Cell ? "untyped" : "unassigned";
  return typeof content;
}

export const arrayFunctions = {
  split: splitting((site, machine) => {
    if (site.next?.kind === "regex" && site.next.text !== "") {
      const regex = site.regex();
      return () => regexSplitter(regex(), machine.budget);
    }
    if (!site.next)
      return () =>
        machine.csv
          ? (text) => splitCsv(text, machine.budget)
          : separatorSplitter(machine, machine.variables.textOf("FS"));
    const separator = site.next.kind === "regex" ? site.take(() => () => "") : site.text();
    return () => separatorSplitter(machine, separator());
  }),
  patsplit: splitting((site, machine) => {
    const regex = site.next ? site.regex() : () => machine.regex(machine.variables.textOf("FPAT"));
    return () => patternSplitter(regex(), machine.budget);
  }),
  asort: sorting(false),
  asorti: sorting(true),
  isarray(site) {
    const argument = site.compiler.argument(site.next!);
    return () => Number(typeOf(argument()) === "array");
  },
  typeof(site) {
    const argument = site.compiler.argument(site.next!);
    return () => typeOf(argument());
  },
} satisfies Record<string, Builtin>;
