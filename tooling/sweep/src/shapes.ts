/** What a large value is made of: one of these, repeated. Each is the worst case of some kind of code. */
export const shapes: ReadonlyMap<string, Buffer> = new Map([
  ["words", Buffer.from("ab,1 ")],
  // As many fields as an array may nearly hold.
  ["fields", Buffer.from(`${"x".repeat(36)}a, `)],
  ["letters", Buffer.from("a")],
  ["digits", Buffer.from("1")],
  ["blanks", Buffer.from(" ")],
  ["lines", Buffer.from("a\n")],
  ["path", Buffer.from("e/")],
  ["syntax", Buffer.from("\\t'\"*&<%\t")],
  ["unicode", Buffer.from("é😀ß ")],
  ["binary", Buffer.from([0xff, 0x01, 0x61])],
]);

/** As many whole repeats as fit in `size` bytes. */
export function fill(shape: string, size: number): Buffer {
  const unit = shapes.get(shape)!;
  return Buffer.alloc(size - (size % unit.length), unit);
}
