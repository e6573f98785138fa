export type Table = Record<string, unknown>;

/** What `init` wants at one place of a settings file: a value, or some items among those of a list. */
export type Setting = { readonly path: readonly string[] } & (
  | { readonly value: unknown }
  | { readonly items: readonly string[] }
);

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(table: unknown, path: readonly string[]): unknown {
  return path.reduce((outer, key) => (isTable(outer) ? outer[key] : undefined), table);
}

export function put(table: Table, setting: Setting, depth = 0): void {
  const key = setting.path[depth]!;
  const wrongKind = (kind: string): Error => new Error(`${setting.path.slice(0, depth + 1).join(".")} is not ${kind}`);
  if (depth < setting.path.length - 1) {
    table[key] ??= {};
    if (!isTable(table[key])) throw wrongKind("a table of settings");
    put(table[key], setting, depth + 1);
  } else if ("items" in setting) {
    const list = table[key] ?? [];
    if (!Array.isArray(list)) throw wrongKind("a list");
    table[key] = [...list, ...setting.items.filter((item) => !list.includes(item))];
  } else {
    table[key] = setting.value;
  }
}

export function holds(table: Table, setting: Setting): boolean {
  const now = valueAt(table, setting.path);
  if (!("items" in setting)) return now === setting.value;
  return Array.isArray(now) && setting.items.every((item) => now.includes(item));
}

/** A table with nothing but what lies along a path. */
export function extract(table: unknown, [key, ...rest]: readonly string[]): unknown {
  if (key === undefined || !isTable(table)) return table;
  return table[key] === undefined ? {} : { [key]: extract(table[key], rest) };
}

/** Takes a setting out again. `before` was extracted before it was put, and a value that has changed since stays. */
export function takeOut(table: Table, setting: Setting, before: unknown, depth = 0): void {
  const key = setting.path[depth]!;
  const [now, old] = [table[key], valueAt(before, [key])];
  if (depth < setting.path.length - 1) {
    if (!isTable(now)) return;
    takeOut(now, setting, old, depth + 1);
    if (Object.keys(now).length === 0 && old === undefined) delete table[key];
  } else if ("items" in setting) {
    if (!Array.isArray(now)) return;
    const kept = now.filter((item) => !setting.items.includes(item) || (Array.isArray(old) && old.includes(item)));
    table[key] = kept;
    if (kept.length === 0 && old === undefined) delete table[key];
  } else if (now === setting.value || isTable(setting.value)) {
    table[key] = old;
    if (old === undefined) delete table[key];
  }
}
