import { fatal, refusal } from "../failure.ts";

/** A section's heading, or a setting, and where it stands in the text. */
export interface ConfigItem {
  readonly section: string;
  /** In full. A heading has none. */
  readonly key?: string;
  readonly value: string;
  /** A key without `=` counts as true. */
  readonly isBare?: boolean;
  readonly start: number;
  readonly end: number;
}

// Only a line feed ends a line. To git a carriage return on its own is a space, and nothing outside ASCII is one.
const gap = /^\ufeff|[ \t\r\n]+|[#;][^\n]*/y;
const heading = /\[([\w.-]+)(?:[ \t\r]+"((?:[^"\\\n]|\\[^\n])*)")?\](?:[ \t]*\r?\n)?/y;
const settingName = /([a-z][a-z\d-]*)[ \t]*(=|(?=\r?\n|$))/iy;
const escapes = new Map([
  ["n", "\n"],
  ["t", "\t"],
  ["b", "\b"],
  ['"', '"'],
  ["\\", "\\"],
  ["\n", ""],
]);

/** A key's section and name know no case; its subsection does. */
export function normalizeKey(key: string): string {
  const [first, last] = [key.indexOf("."), key.lastIndexOf(".")];
  if (first < 0) throw refusal(`key does not contain a section: ${key}`);
  if (!/^[a-z\d-]+(\..*)?\.[a-z][a-z\d-]*$/i.test(key)) throw refusal(`invalid key: ${key}`);
  return key.slice(0, first).toLowerCase() + key.slice(first, last) + key.slice(last).toLowerCase();
}

export function parseConfig(text: string, file: string): ConfigItem[] {
  const items: ConfigItem[] = [];
  let section = "";
  let next = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = next;
    const match = pattern.exec(text);
    if (match) next = pattern.lastIndex;
    return match;
  };
  while (next < text.length) {
    const start = next;
    if (take(gap)) continue;
    const [, title, subsection] = take(heading) ?? [];
    if (title) {
      section = title.toLowerCase() + (subsection === undefined ? "" : `.${subsection.replace(/\\(.)/gs, "$1")}`);
      items.push({ section, value: "", start, end: next });
      continue;
    }
    const [, name, equals] = take(settingName) ?? [];
    const read = name === undefined ? undefined : readValue(text, next);
    if (!name || !read) throw fatal(`bad config line ${text.slice(0, start).split("\n").length} in file ${file}`);
    next = read.end;
    items.push({
      section,
      key: `${section && `${section}.`}${name.toLowerCase()}`,
      value: equals ? read.value : "true",
      isBare: !equals,
      start,
      end: next,
    });
  }
  return items;
}

function readValue(text: string, start: number): { value: string; end: number } | undefined {
  let [value, spaces, isQuoted, isComment, next] = ["", "", false, false, start];
  for (; next < text.length && text[next] !== "\n"; next++) {
    let character: string | undefined = text[next]!;
    isComment ||= !isQuoted && (character === "#" || character === ";");
    if (isComment) continue;
    if (!isQuoted && " \t\r".includes(character)) {
      if (value !== "") spaces += " ";
      continue;
    }
    if (character === '"') [isQuoted, character] = [!isQuoted, ""];
    else if (character === "\\") {
      next += text.startsWith("\r\n", next + 1) ? 2 : 1;
      character = escapes.get(text[next] ?? "\n");
    }
    if (character === undefined) return undefined;
    value += spaces + character;
    spaces = "";
  }
  return isQuoted ? undefined : { value, end: Math.min(next + 1, text.length) };
}

/** The text with one setting changed, added or removed, and all else as it was. */
export function withSetting(text: string, file: string, written: string, value: string | undefined): string {
  const key = normalizeKey(written);
  const [old, another] = parseConfig(text, file).filter((item) => item.key === key);
  if (another) throw refusal(`${key} has multiple values`);
  if (old) return replaceItem(text, old, value === undefined ? "" : formatSetting(written, value));
  return value === undefined ? text : withAddition(text, file, written, value);
}

/** The text with one more value for a key, at the end of its section. */
export function withAddition(text: string, file: string, written: string, value: string): string {
  const section = normalizeKey(written).replace(/\.[^.]*$/, "");
  const last = parseConfig(text, file).findLast((item) => item.section === section);
  const before = text.slice(0, last?.end);
  const added = (last ? "" : formatHeading(section)) + formatSetting(written, value);
  return `${before}${before === "" || before.endsWith("\n") ? "" : "\n"}${added}${text.slice(before.length)}`;
}

/** The text with each setting given the value that `change` gives, or removed if that is `undefined`. */
export function withValuesMapped(
  text: string,
  file: string,
  change: (key: string, value: string) => string | undefined,
): string {
  return parseConfig(text, file).reduceRight((edited, item) => {
    const value = item.key === undefined ? item.value : change(item.key, item.value);
    return value === item.value
      ? edited
      : replaceItem(edited, item, value === undefined ? "" : formatSetting(item.key!, value));
  }, text);
}

/** The text with a section under another name, or with `undefined` without it. */
export function withSectionRenamed(text: string, file: string, from: string, to: string | undefined): string {
  const items = parseConfig(text, file).filter(({ section, key }) => section === from && !(key && to));
  return items.reduceRight((edited, item) => replaceItem(edited, item, to ? formatHeading(to) : ""), text);
}

function replaceItem(text: string, { start, end }: ConfigItem, line: string): string {
  return text.slice(0, start).replace(/(?<![ \t])[ \t]+$/, "") + line + text.slice(end);
}

function formatHeading(section: string): string {
  return `[${section.replace(/\.(.*)/, (_, name: string) => ` "${name.replace(/["\\]/g, "\\$&")}"`)}]\n`;
}

function formatSetting(key: string, value: string): string {
  return `\t${key.slice(key.lastIndexOf(".") + 1)} = ${quoteValue(value)}\n`;
}

function quoteValue(value: string): string {
  const escaped = value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\t", "\\t");
  return /^ | $|[#;\r]/.test(value) ? `"${escaped}"` : escaped;
}
