export type Value = string | readonly Value[];

export interface StarlarkCall {
  readonly name: string;
  readonly line: number;
  readonly positional: readonly Value[];
  readonly named: Readonly<Record<string, Value>>;
}

const token = /\s+|#.*|r?"""[\s\S]*?"""|r?'''[\s\S]*?'''|r?"(?:[^"\\\n]|\\.)*"|r?'(?:[^'\\\n]|\\.)*'|\w+|\S/g;
const escapes: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "'": "'", "\\": "\\" };

/** Reads Starlark that holds only calls and assignments, of strings and lists. Anything else is a `SyntaxError`. */
export function readCalls(text: string): StarlarkCall[] {
  const tokens = [...text.matchAll(token)].filter(([word]) => !/^[\s#]/.test(word));
  const variables = new Map<string, Value>();
  let place = 0;
  const peek = (ahead = 0): string => tokens[place + ahead]?.[0] ?? "";
  const line = (): number => text.slice(0, tokens[place]?.index).split("\n").length;
  const skip = (word: string): boolean => peek() === word && ++place > 0;
  const fail = (): never => {
    const found = peek() ? JSON.stringify(peek()) : "the end";
    throw new SyntaxError(`line ${line()}: only calls with strings and lists can be read, and not ${found}`);
  };

  const until = (closer: string, item: () => void): void => {
    while (!skip(closer)) {
      item();
      if (!skip(",") && peek() !== closer) fail();
    }
  };
  const value = (): Value => {
    const items: Value[] = [];
    if (skip("[")) until("]", () => items.push(value()));
    else return single();
    return items;
  };
  const single = (): Value => {
    const [, raw, , body] = /^(r?)("""|'''|"|')(.*)\2$/s.exec(peek()) ?? [];
    const found = raw ? body : body?.replace(/\\(.)/gs, (_, letter) => escapes[letter] ?? fail());
    const result = found ?? variables.get(peek()) ?? fail();
    place++;
    return result;
  };
  const keyword = (): string | undefined => {
    if (peek(1) !== "=") return undefined;
    place += 2;
    return peek(-2);
  };

  const calls: StarlarkCall[] = [];
  while (place < tokens.length) {
    const variable = keyword();
    if (variable !== undefined) {
      variables.set(variable, value());
      continue;
    }
    if (peek(1) !== "(") fail();
    const call = { name: peek(), line: line(), positional: [] as Value[], named: {} as Record<string, Value> };
    place += 2;
    until(")", () => {
      const name = keyword();
      if (name === undefined) call.positional.push(value());
      else call.named[name] = value();
    });
    calls.push(call);
  }
  return calls;
}
