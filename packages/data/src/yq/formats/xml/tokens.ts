import type { Source } from "../source.ts";

export type XmlToken =
  | { readonly kind: "open"; readonly name: string; readonly attributes: readonly (readonly [string, string])[] }
  | { readonly kind: "instruction"; readonly name: string; readonly text: string }
  | { readonly kind: "text" | "comment" | "directive"; readonly text: string }
  | { readonly kind: "close" };

const entities = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" }));
const namePattern = /[^\s<>/="'?!&]+/y;

/** Entities that a document declares are never expanded, so none can grow or reach outside. */
function unescapeText(text: string, source: Source): string {
  return text.replace(/&(#?[\w.-]+);/g, (reference, name: string) => {
    const code = /^#(\d+|x[\da-f]+)$/i.test(name) ? Number(`0${name.slice(1)}`) : Number.NaN;
    const character = code <= 0x10ffff ? String.fromCodePoint(code) : entities.get(name);
    return character ?? source.fail(`${reference} is not one of XML's own entities, and no other is expanded`);
  });
}

function readAttributes(source: Source): [string, string][] {
  const attributes: [string, string][] = [];
  for (source.take(/\s*/y); !/[/>]/.test(source.text[source.offset] ?? ">"); source.take(/\s*/y)) {
    const name = source.take(namePattern);
    const quote = source.take(/\s*=\s*["']/y)?.at(-1);
    if (!name || !quote) source.fail('expected an attribute, as NAME="VALUE"');
    attributes.push([name, unescapeText(source.takeUntil(quote), source)]);
  }
  return attributes;
}

/** A directive, such as DOCTYPE, may have others inside it. */
function readDirective(source: Source): string {
  const start = source.offset;
  for (let depth = 1; depth > 0; ) {
    const part = source.take(/[^<>"']+|"[^"]*"|'[^']*'|<!--|[<>]/y) ?? source.fail("the directive is never closed");
    if (part === "<!--") source.takeUntil("-->");
    depth += Number(part === "<") - Number(part === ">");
  }
  return source.text.slice(start, source.offset - 1);
}

/** The parts of a document, with its comments and directives, in order. Its tags must match. */
export function* scanXml(source: Source): Generator<XmlToken, void> {
  const open: string[] = [];
  while (!source.isDone) {
    const start = source.take(/<!--|<!\[CDATA\[|<[!?/]?/y);
    if (!start) {
      const content = source.take(/[^<]+/y)!;
      if (open.length === 0 && content.trim()) source.fail("there is text outside the elements");
      yield { kind: "text", text: unescapeText(content, source) };
    } else if (start === "<!--") yield { kind: "comment", text: source.takeUntil("-->") };
    else if (start === "<![CDATA[") yield { kind: "text", text: source.takeUntil("]]>") };
    else if (start === "<!") yield { kind: "directive", text: readDirective(source) };
    else {
      const name = source.take(namePattern) ?? source.fail("expected a name after <");
      if (start === "<?") yield { kind: "instruction", name, text: source.takeUntil("?>").trimStart() };
      else if (start === "<") {
        open.push(name);
        yield { kind: "open", name, attributes: readAttributes(source) };
      }
      const end = start === "<?" || (source.take(/\s*\/?>/y) ?? source.fail(`the tag ${name} is not closed`));
      if (start !== "</" && end !== "/>") continue;
      const expected = open.pop();
      if (expected !== name) source.fail(`</${name}> comes where ${expected ? `</${expected}>` : "nothing"} should`);
      yield { kind: "close" };
    }
  }
  if (open.length > 0) source.fail(`<${open.at(-1)}> is never closed`);
}
