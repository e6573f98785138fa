import { byteLength } from "@x/kernel";
import { Printer } from "../json/printer.ts";
import { typeOf, type Value } from "./value.ts";

/** What `error` throws and `catch` receives. It is no `Error`, since programs use it for control flow. */
export class Raised {
  readonly value: Value;

  constructor(value: Value) {
    this.value = value;
  }
}

export function raise(value: Value): never {
  throw new Raised(value);
}

const previewBytes = 29;
const closers = new Map([
  ['"', '"'],
  ["[", "]"],
  ["{", "}"],
]);

/** The start of a value's JSON, cut as jq cuts it for a message. */
export function preview(value: Value): string {
  const text = new Printer(value).next(4 * previewBytes).slice(0, 4 * previewBytes);
  if (byteLength(text) <= previewBytes) return text;
  const ending = `...${closers.get(text[0]!) ?? ""}`;
  const characters = [...text].slice(0, previewBytes);
  while (byteLength(characters.join("")) + ending.length > previewBytes) characters.pop();
  return characters.join("") + ending;
}

export function describe(value: Value): string {
  return `${typeOf(value)} (${preview(value)})`;
}

export function raiseAbout(value: Value, complaint: string): never {
  return raise(`${describe(value)} ${complaint}`);
}

export function raiseAboutPair(left: Value, right: Value, complaint: string): never {
  return raise(`${describe(left)} and ${describe(right)} ${complaint}`);
}
