import { askLater } from "./loop.ts";

/** `tools.a.b(args)` calls the host's tool `a.b`. */
export function createTools(path: readonly string[] = []): unknown {
  return new Proxy(() => {}, {
    // With a `then`, a group of tools could not be awaited or returned.
    get: (_, name) => (typeof name === "symbol" || name === "then" ? undefined : createTools([...path, name])),
    async apply(_, __, [input]) {
      const { value, error } = await askLater<string | undefined>("tool", [path.join("."), JSON.stringify(input)]);
      if (error) throw new Error(error.message);
      return value === undefined ? undefined : JSON.parse(value);
    },
  });
}
