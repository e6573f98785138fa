import { stringifyJson } from "../../json.ts";
import { isBinary, isObject } from "../../schema.ts";
import type { ToolArguments } from "../../tool.ts";
import { isJsonType } from "../http.ts";
import type { Encoding } from "./document.ts";
import { type Body, isForm, isMultipart, styleOf } from "./route.ts";
import { asText, inline, pairs } from "./styles.ts";

export interface EncodedBody {
  readonly type: string;
  readonly content: string | Blob;
}

const bytesType = "application/octet-stream";

/** `fileFields` names the fields that the spec declares as files. */
export function encodeBody(value: unknown, body: Body, fileFields: ReadonlySet<string>): EncodedBody {
  const { type } = body;
  if (isBinary(value)) return { type: typeOfFile(value, type), content: new Blob([value as BlobPart]) };
  if (isJsonType(type)) return { type, content: stringifyJson(value) };
  if (isObject(value) && isForm(type)) return { type, content: encodeForm(value, body) };
  if (isObject(value) && isMultipart(type)) return encodeParts(value, body, fileFields);
  if (isMultipart(type)) throw new Error("the parameter body must be an object, with a property for each part");
  return { type: typeOfFile(value, type), content: asText(value) };
}

/** A file's own type comes first. The spec's serves if it is one type, and not a list or a range. */
function typeOfFile(value: unknown, declared = ""): string {
  return (value instanceof Blob && value.type) || (/^[^*,]+$/.test(declared) ? declared : bytesType);
}

function encodeForm(fields: ToolArguments, { encoding }: Body): string {
  const written = Object.entries(fields).flatMap(([name, value]) => {
    const { contentType, ...settings } = encoding.get(name) ?? {};
    const style = styleOf(name, settings, "form");
    // Without a style, a field is written in its media type, which for an object is JSON.
    const hasStyle = (settings.style ?? settings.explode ?? settings.allowReserved) !== undefined;
    if (hasStyle || value === null) return pairs(value, style);
    const isJson = isObject(value) || isJsonType(contentType ?? "");
    return pairs(value, { ...style, mediaType: isJson ? "application/json" : undefined });
  });
  return written.join("&");
}

/** `FormData` would change the line ends of text, and cannot give a part a type without making it a file. */
function encodeParts(fields: ToolArguments, { type, encoding }: Body, fileFields: ReadonlySet<string>): EncodedBody {
  const boundary = `nacre-${crypto.randomUUID()}`;
  const pieces: BlobPart[] = [];
  for (const [name, value] of Object.entries(fields)) {
    const settings = encoding.get(name) ?? {};
    const takesFiles = fileFields.has(name);
    for (const item of takesFiles ? [value].flat() : itemsOf(name, value, settings)) {
      if (item === null || item === undefined) continue;
      const head = headOfPart(name, item, settings.contentType, takesFiles || isBinary(item));
      pieces.push(`--${boundary}\r\n${head}\r\n`, isBinary(item) ? (item as BlobPart) : asText(item), "\r\n");
    }
  }
  return { type: `${type}; boundary=${boundary}`, content: new Blob([...pieces, `--${boundary}--\r\n`]) };
}

/** A list has a part for each item, unless its encoding makes it one. */
function itemsOf(name: string, value: unknown, settings: Encoding): unknown[] {
  if (isBinary(value)) return [value];
  if (isJsonType(settings.contentType ?? "")) return [stringifyJson(value)];
  const isJoined = settings.explode === false && Array.isArray(value);
  return isJoined ? [inline(value, styleOf(name, settings, "simple"), String)] : [value].flat();
}

function headOfPart(name: string, item: unknown, declared: string | undefined, isFile: boolean): string {
  const quoted = (text: string): string => `"${text.replace(/["\r\n\\]/g, encodeURIComponent)}"`;
  const disposition = `Content-Disposition: form-data; name=${quoted(name)}`;
  if (isFile) {
    const fileName = item instanceof File ? item.name : name;
    return `${disposition}; filename=${quoted(fileName)}\r\nContent-Type: ${typeOfFile(item, declared)}\r\n`;
  }
  const type = declared ?? (isObject(item) || Array.isArray(item) ? "application/json" : undefined);
  return `${disposition}\r\n${type ? `Content-Type: ${type}\r\n` : ""}`;
}
