import { Failure } from "@x/utility";
import { byteRange, type Element } from "./sets.ts";

/** A byte, and how many places in a row it takes in a set. A count can be too large to write out. */
interface Run {
  readonly byte: number;
  count: number;
}

export function isFiller(element: Element): boolean {
  return element.kind === "repeat" && element.count === 0;
}

function lengthOf(set: readonly Element[]): number {
  return set.reduce((total, element) => total + (element.kind === "repeat" ? element.count : element.bytes.length), 0);
}

function runsOf(set: readonly Element[]): Run[] {
  return set.flatMap((element) => {
    if (element.kind !== "repeat") return element.bytes.map((byte) => ({ byte, count: 1 }));
    return element.count > 0 ? [{ byte: element.byte, count: element.count }] : [];
  });
}

/** 1 for each byte in the set, and 0 for the rest. */
export function membersOf(set: readonly Element[]): Uint8Array {
  const members = new Uint8Array(256);
  for (const { byte } of runsOf(set)) members[byte] = 1;
  return members;
}

export function complementOf(set: readonly Element[]): Element[] {
  const members = membersOf(set);
  return [{ kind: "bytes", bytes: byteRange(0, 0xff).filter((byte) => !members[byte]) }];
}

function isCaseClass(element: Element): boolean {
  return element.kind === "class" && (element.name === "upper" || element.name === "lower");
}

/** The places at which `[:upper:]` or `[:lower:]` begins. */
function caseClassPlaces(set: readonly Element[]): Set<number> {
  const places = new Set<number>();
  let place = 0;
  for (const element of set) {
    if (isCaseClass(element)) places.add(place);
    place += lengthOf([element]);
  }
  return places;
}

function requireTranslatable(target: readonly Element[]): void {
  if (target.some(({ kind }) => kind === "equivalence")) {
    throw new Failure("[=c=] expressions may not appear in string2 when translating");
  }
  if (target.some((element) => element.kind === "class" && !isCaseClass(element))) {
    throw new Failure(
      "when translating, the only character classes that may appear in\nstring2 are 'upper' and 'lower'",
    );
  }
}

function requireAligned(source: readonly Element[], target: readonly Element[]): void {
  const allowed = caseClassPlaces(source);
  const length = lengthOf(source);
  if ([...caseClassPlaces(target)].some((place) => place <= length && !allowed.has(place))) {
    throw new Failure("misaligned [:upper:] and/or [:lower:] construct");
  }
}

/** Repeats the set's last byte `count` more times. */
function extend(target: readonly Element[], count: number): Element[] {
  const last = target.at(-1);
  if (!last) throw new Failure("when not truncating set1, string2 must be non-empty");
  if (last.kind === "class") {
    throw new Failure(
      "when translating with string1 longer than string2,\nthe latter string must not end with a character class",
    );
  }
  return [...target, { kind: "repeat", byte: last.kind === "repeat" ? last.byte : last.bytes.at(-1)!, count }];
}

/** Works out what each byte becomes, and what the second set is once it has been filled. */
export function translate(
  first: readonly Element[],
  second: readonly Element[],
  { complement, truncate }: { readonly complement: boolean; readonly truncate: boolean },
): { readonly table: Uint8Array; readonly target: readonly Element[] } {
  requireTranslatable(second);
  const source = complement ? complementOf(first) : first;
  const length = lengthOf(source);
  const count = Math.max(0, length - lengthOf(second));
  let target = second.map((element) => (isFiller(element) ? { ...element, count } : element));
  if (!complement) requireAligned(source, target);
  if (length > lengthOf(target) && !truncate) target = extend(target, length - lengthOf(target));

  const replacements = runsOf(target);
  const uniform = lengthOf(target) === length && replacements.every(({ byte }) => byte === replacements[0]!.byte);
  if (complement && first.some(({ kind }) => kind === "class") && !uniform) {
    throw new Failure(
      "when translating with complemented character classes,\nstring2 must map all characters in the domain to one",
    );
  }
  return { table: pair(runsOf(source), replacements), target };
}

/** Where a byte is in the first set twice, its last place counts. */
function pair(sources: Run[], replacements: Run[]): Uint8Array {
  const table = Uint8Array.from(byteRange(0, 0xff));
  for (let left = 0, right = 0; left < sources.length && right < replacements.length; ) {
    const source = sources[left]!;
    const replacement = replacements[right]!;
    const shared = Math.min(source.count, replacement.count);
    table[source.byte] = replacement.byte;
    source.count -= shared;
    replacement.count -= shared;
    if (source.count === 0) left++;
    if (replacement.count === 0) right++;
  }
  return table;
}
