import type { Sqlite3Static } from "@sqlite.org/sqlite-wasm";

/** `sqlite3_index_info` as the library really presents it. */
interface IndexInfo {
  readonly $nConstraint: number;
  $idxNum: number;
  $estimatedCost: number;
  nthConstraint(index: number): { readonly $iColumn: number; readonly $op: number; readonly $usable: number };
  nthConstraintUsage(index: number): { $argvIndex: number; $omit: number };
}

interface Cursor {
  value: bigint;
  readonly bounds: readonly [start: bigint, stop: bigint, step: bigint];
}

const boundColumns = [1, 2, 3];

/** Adds the table `generate_series(start, stop, step)`. */
export function addSeries({ capi, wasm, vtab }: Sqlite3Static, database: number): void {
  const cursors = new Map<number, Cursor>();
  const allocateInto = (out: number): number => {
    const pointer = wasm.alloc(16);
    wasm.heap8u().fill(0, pointer, pointer + 16);
    wasm.pokePtr(out, pointer);
    return 0;
  };
  const release = (pointer: number): number => {
    cursors.delete(pointer);
    wasm.dealloc(pointer);
    return 0;
  };
  const methods = {
    xConnect: (connection: number, _aux: number, _count: number, _args: number, out: number) =>
      capi.sqlite3_declare_vtab(connection, "CREATE TABLE x(value, start HIDDEN, stop HIDDEN, step HIDDEN)") ||
      allocateInto(out),
    xDisconnect: release,
    xOpen: (_table: number, out: number) => allocateInto(out),
    xClose: release,
    xBestIndex: (_table: number, info: number) =>
      plan(vtab.xIndexInfo(info) as unknown as IndexInfo, capi.SQLITE_INDEX_CONSTRAINT_EQ) ? 0 : capi.SQLITE_CONSTRAINT,
    xFilter(cursor: number, given: number, _name: number, count: number, args: number) {
      const values = Array.from({ length: count }, (_, index) => wasm.peekPtr(args + 4 * index));
      const hasNull = values.some((value) => capi.sqlite3_value_type(value) === capi.SQLITE_NULL);
      const [start, stop = 0xffff_ffffn, step] = boundColumns.map((column) =>
        given & (1 << column) ? BigInt(capi.sqlite3_value_int64(values.shift()!)) : undefined,
      );
      if (hasNull || start === undefined) cursors.delete(cursor);
      else cursors.set(cursor, { value: start, bounds: [start, stop, step || 1n] });
      return 0;
    },
    xNext(pointer: number) {
      const cursor = cursors.get(pointer)!;
      cursor.value += cursor.bounds[2];
      return 0;
    },
    xEof(pointer: number) {
      const cursor = cursors.get(pointer);
      return Number(!cursor || (cursor.value - cursor.bounds[1]) * cursor.bounds[2] > 0n);
    },
    xColumn(pointer: number, context: number, column: number) {
      const { value, bounds } = cursors.get(pointer)!;
      capi.sqlite3_result_int64(context, bounds[column - 1] ?? value);
      return 0;
    },
    xRowid(pointer: number, out: number) {
      wasm.poke64(out, cursors.get(pointer)!.value);
      return 0;
    },
  };
  capi.sqlite3_create_module(database, "generate_series", new capi.sqlite3_module().installMethods(methods), 0);
}

/** Asks for the bounds as arguments. There is no plan without a start, or with a bound that is not yet known. */
function plan(info: IndexInfo, equals: number): boolean {
  const constraints = Array.from({ length: info.$nConstraint }, (_, index) => info.nthConstraint(index));
  let count = 0;
  info.$idxNum = 0;
  info.$estimatedCost = 1000;
  for (const column of boundColumns) {
    const index = constraints.findIndex(({ $iColumn, $op }) => $iColumn === column && $op === equals);
    if (index < 0 && column > 1) continue;
    if (!constraints[index]?.$usable) return false;
    Object.assign(info.nthConstraintUsage(index), { $argvIndex: ++count, $omit: 1 });
    info.$idxNum |= 1 << column;
  }
  return true;
}
