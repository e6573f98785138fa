import { mergeLines, type Piece } from "@x/git/internal";
import { Budget, decode, defaultLimits, encode, Stop, type Task } from "@x/kernel";

export type { Piece };
export type Conflict = Exclude<Piece, { agreed: string[] }>;

const mergeMs = 5000;

/** Merges base, ours and theirs. It gives `undefined` unless all three are text, and can be compared in good time. */
export function* mergeBytes(...sides: readonly (Uint8Array | undefined)[]): Task<Piece[] | undefined> {
  const [base, ours, theirs] = sides.map((bytes) => (bytes && !bytes.includes(0) ? decode(bytes) : undefined));
  if (base === undefined || ours === undefined || theirs === undefined) return undefined;
  try {
    return yield* mergeLines([base, ours, theirs], new Budget({ ...defaultLimits, timeoutMs: mergeMs }));
  } catch (error) {
    if (error instanceof Stop) return undefined;
    throw error;
  }
}

export function conflictsIn(pieces: readonly Piece[]): Conflict[] {
  return pieces.filter((piece) => "ours" in piece);
}

/** The lines that only one side of a conflict has. */
export function unsharedLines(conflicts: readonly Conflict[]): Set<string> {
  const ours = new Set(conflicts.flatMap((conflict) => conflict.ours));
  const theirs = new Set(conflicts.flatMap((conflict) => conflict.theirs));
  return new Set([...ours, ...theirs].filter((line) => ours.has(line) !== theirs.has(line)));
}

/** The merged text, with our side of each conflict. */
export function oursOf(pieces: readonly Piece[]): Uint8Array {
  return encode(pieces.map((piece) => ("ours" in piece ? piece.ours : piece.agreed).join("")).join(""));
}
