import type { FileType } from "@x/kernel";

/** One operation of a mode, such as the `+x` of `ug+x-w`. */
interface ModeChange {
  readonly operator: "+" | "-" | "=";
  /** The bits of the classes that were named. With none, all classes are meant, but the umask applies. */
  readonly classes: number;
  readonly bits: number;
  /** Set by `X`. */
  readonly searchable?: boolean;
  /** Set by `g=u` and the like: `bits` tells which class to copy from. */
  readonly copies?: boolean;
  /** Set by an octal mode that is explicit about a directory's set-id bits. */
  readonly exact?: boolean;
}

/** A mode as `chmod` takes it: what to do to a file's permission bits. */
export type ModeChanges = readonly ModeChange[];

const allBits = 0o7777;
const setIdBits = 0o6000;
const classBits: Readonly<Record<string, number>> = { u: 0o4700, g: 0o2070, o: 0o1007, a: allBits };
const permissionBits: Readonly<Record<string, number>> = { r: 0o444, w: 0o222, x: 0o111, s: setIdBits, t: 0o1000 };

function union(letters: string, table: Readonly<Record<string, number>>): number {
  return [...letters].reduce((bits, letter) => bits | (table[letter] ?? 0), 0);
}

/** Parses `755`, `u+x,go=rX`, `g=u` or `+111`. Gives `undefined` for anything else. */
export function parseMode(text: string): ModeChanges | undefined {
  if (/^[0-7]+$/.test(text)) {
    const bits = Number.parseInt(text, 8);
    return bits > allBits ? undefined : [{ operator: "=", classes: allBits, bits, exact: text.length > 4 }];
  }
  const changes: ModeChange[] = [];
  for (const clause of text.split(",")) {
    const [who, ...operations] = clause.split(/([-+=])/);
    if (!/^[ugoa]*$/.test(who!) || operations.length === 0) return undefined;
    for (let index = 0; index < operations.length; index += 2) {
      const operator = operations[index] as ModeChange["operator"];
      const mayBeOctal = who === "" && index + 2 === operations.length;
      const change = parseChange(operator, union(who!, classBits), operations[index + 1]!, mayBeOctal);
      if (!change) return undefined;
      changes.push(change);
    }
  }
  return changes;
}

function parseChange(
  operator: ModeChange["operator"],
  classes: number,
  text: string,
  octal: boolean,
): ModeChange | undefined {
  if (/^[ugo]$/.test(text)) return { operator, classes, bits: classBits[text]! & 0o777, copies: true };
  if (/^[rwxXst]*$/.test(text)) {
    return { operator, classes, bits: union(text, permissionBits), searchable: text.includes("X") };
  }
  const bits = Number.parseInt(text, 8);
  if (!octal || !/^[0-7]+$/.test(text) || bits > allBits) return undefined;
  return { operator, classes: allBits, bits, exact: true };
}

/** The bits that the changes turn `mode` into. A directory keeps its set-id bits unless the changes mention them. */
export function applyMode(changes: ModeChanges, mode: number, { directory = false, umask = 0 } = {}): number {
  let result = mode & allBits;
  for (const change of changes) {
    const reach = change.classes || allBits;
    const kept = directory && !change.exact ? setIdBits & ~(change.bits & reach) : 0;
    const bits = bitsOf(change, result, directory) & (change.classes || ~umask) & ~kept;
    if (change.operator === "+") result |= bits;
    else if (change.operator === "-") result &= ~bits;
    else result = (result & (~reach | kept)) | bits;
  }
  return result;
}

function bitsOf({ bits, copies, searchable }: ModeChange, mode: number, directory: boolean): number {
  if (copies) return [0o444, 0o222, 0o111].reduce((all, column) => (mode & bits & column ? all | column : all), 0);
  return searchable && (directory || mode & 0o111) ? bits | 0o111 : bits;
}

/** `rwxr-xr-x`, with `s` and `t` where they are set. */
export function formatPermissions(mode: number): string {
  return (
    formatClass(mode >> 6, mode & 0o4000, "Ss") +
    formatClass(mode >> 3, mode & 0o2000, "Ss") +
    formatClass(mode, mode & 0o1000, "Tt")
  );
}

function formatClass(bits: number, special: number, letters: string): string {
  return (bits & 4 ? "r" : "-") + (bits & 2 ? "w" : "-") + (special ? letters : "-x")[bits & 1];
}

const typeLetters: Readonly<Record<FileType, string>> = {
  file: "-",
  directory: "d",
  symlink: "l",
  fifo: "p",
  device: "c",
};

/** `drwxr-xr-x`, as `ls -l` shows it. */
export function formatMode({ type, mode }: { readonly type: FileType; readonly mode: number }): string {
  return typeLetters[type] + formatPermissions(mode);
}
