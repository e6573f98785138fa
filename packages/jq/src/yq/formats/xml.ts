import { type Budget, type Task, turn } from "@x/kernel";
import { toText } from "../../json/printer.ts";
import { type Fields, isContainer, type Value } from "../../values/value.ts";
import { type Format, FormatError } from "./format.ts";
import { attributePrefix, type Item, parseXml } from "./xml-parsing.ts";

const [contentKey, instructionPrefix] = ["+content", "+p_"];
const entities = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" }));

/** Entities that a document declares are never expanded, so none can grow or reach outside. */
function unescapeText(text: string): string {
  return text.replace(/&([^\s&;]+);/g, (reference, name: string) => {
    const code = /^#(\d+|x[\da-f]+)$/i.test(name) ? Number(`0${name.slice(1)}`) : Number.NaN;
    const character = code <= 0x10ffff ? String.fromCodePoint(code) : entities.get(name);
    if (character === undefined)
      throw new FormatError(`${reference} is not one of XML's own entities, and no other is expanded`);
    return character;
  });
}

function escapeText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function* readElement(children: readonly Item[], budget: Budget, attributes: Item = {}): Task<Value> {
  const groups = new Map<string, Value[]>();
  const texts: string[] = [];
  for (const { ":@": own, ...child } of children) {
    if (budget.tick(8)) yield turn;
    const [tag = "", content] = Object.entries(child)[0] ?? [];
    if (tag === "#text") texts.push(unescapeText(`${content}`));
    else if (tag === "#cdata") texts.push(`${(content as Item[])[0]?.["#text"] ?? ""}`);
    else {
      const isInstruction = tag.startsWith("?");
      const name = isInstruction ? instructionPrefix + tag.slice(1) : tag.trim();
      const value = isInstruction
        ? readInstruction(own as Item)
        : yield* readElement(content as Item[], budget, own as Item);
      if (!groups.get(name)?.push(value)) groups.set(name, [value]);
    }
  }
  const element: Fields = new Map(texts.length > 0 ? [[contentKey, texts.length > 1 ? texts : texts[0]!]] : []);
  for (const [name, value] of Object.entries(attributes)) element.set(name, unescapeText(`${value}`));
  for (const [name, values] of groups) element.set(name, values.length > 1 ? values : values[0]!);
  return element.size > (texts.length > 0 ? 1 : 0) ? element : (element.get(contentKey) ?? null);
}

function readInstruction(attributes: Item = {}): string {
  return Object.entries(attributes)
    .map(([name, value]) => `${name.slice(attributePrefix.length)}="${value}"`)
    .join(" ");
}

function checkName(name: string): string {
  if (/^[\p{L}_:][\p{L}\p{N}_:.-]*$/u.test(name)) return name;
  throw new FormatError(`"${name}" is not a valid name in XML`);
}

function writeElement(name: string, value: Value, budget: Budget, indent: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => writeElement(name, item, budget, indent));
  const text = value === null || value instanceof Map ? "" : toText(value, budget);
  if (name === contentKey) return [escapeText(text)];
  if (name.startsWith(instructionPrefix))
    return [`<?${checkName(name.slice(instructionPrefix.length))} ${text.replaceAll("?>", "?&gt;")}?>`];
  const entries = value instanceof Map ? [...value] : [];
  const attributes = entries
    .filter(([key]) => key.startsWith(attributePrefix))
    .map(
      ([key, item]) =>
        ` ${checkName(key.slice(attributePrefix.length))}="${escapeText(toText(item, budget)).replaceAll('"', "&quot;")}"`,
    );
  const children = entries.filter(([key]) => !key.startsWith(attributePrefix));
  const lines = children.flatMap(([key, item]) => writeElement(key, item, budget, indent));
  const [open, close] = [`<${checkName(name)}${attributes.join("")}>`, `</${name}>`];
  if (children.every(([key]) => key === contentKey)) return [open + escapeText(text) + lines.join(" ") + close];
  return [open, ...lines.map((line) => indent + line), close];
}

export const xml: Format = {
  *decode(text, budget) {
    const value = yield* readElement(yield* parseXml(text, budget), budget);
    return [{ value, losesComments: /<!(--|DOCTYPE)/.test(text) }];
  },
  encode(value, budget, { indent }) {
    if (!isContainer(value)) return `${escapeText(toText(value, budget))}\n`;
    if (Array.isArray(value)) throw new FormatError("an XML document must be a map; use -o yaml or -o json");
    const lines = [...value].flatMap(([name, item]) => writeElement(name, item, budget, " ".repeat(indent)));
    return `${lines.join(indent > 0 ? "\n" : "")}\n`;
  },
};
