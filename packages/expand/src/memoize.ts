const maxEntries = 512;
const maxKeyLength = 1024;

/** Remembers what was compiled from text that turns up at run time. Scripts choose the keys, so it is bounded. */
export function memoize<T extends object>(compile: (text: string) => T): (text: string) => T {
  let known: Map<string, T> | undefined;
  return (text) => {
    if (text.length > maxKeyLength) return compile(text);
    known ??= new Map();
    let compiled = known.get(text);
    if (compiled) return compiled;
    compiled = compile(text);
    if (known.size >= maxEntries) known.clear();
    known.set(text, compiled);
    return compiled;
  };
}
