// How a value is written in a path, a query, a header, a cookie or a form.
import { stringifyJson } from "../../json.ts";
import { isObject } from "../../schema.ts";
import { isJsonType } from "../http.ts";

export interface Style {
  readonly name: string;
  /** One of OpenAPI 3's, or `tabDelimited` for Swagger's `tsv`. */
  readonly style: string;
  readonly explode: boolean;
  readonly allowReserved?: boolean | undefined;
  /** If set, the value is written whole in this media type, as one string. */
  readonly mediaType?: string | undefined;
}

type Encode = (text: string) => string;

const delimiters: Readonly<Record<string, string>> = { spaceDelimited: " ", pipeDelimited: "|", tabDelimited: "\t" };

export function asText(value: unknown): string {
  return typeof value === "string" ? value : stringifyJson(value);
}

/** Even where reserved characters are allowed, those that would end the value or change its meaning are encoded. */
function encodeLeavingReserved(text: string): string {
  return encodeURIComponent(text).replace(/%(24|2C|2F|3A|3B|3F|40)|%25(?=[\dA-Fa-f]{2})/g, decodeURIComponent);
}

/** The pieces that a value is written as, each with its own name if it has one. They are encoded. */
function piecesOf(
  given: unknown,
  { style, explode, mediaType }: Style,
  encode: Encode,
): [string | undefined, string][] {
  const value = mediaType === undefined ? given : isJsonType(mediaType) ? stringifyJson(given) : asText(given);
  const entries = isObject(value)
    ? Object.entries(value).map(([key, item]): [string, unknown] => [encode(key), item])
    : [value].flat().map((item): [undefined, unknown] => [undefined, item]);
  const pieces = entries.flatMap(([key, item]): [string | undefined, string][] =>
    item === null || item === undefined ? [] : [[key, encode(asText(item))]],
  );
  if (explode || pieces.length === 0) return pieces;
  const delimiter = delimiters[style];
  return [
    [
      undefined,
      pieces
        .flat()
        .filter((text) => text !== undefined)
        .join(delimiter ? encode(delimiter) : ","),
    ],
  ];
}

/** `simple`, `label` and `matrix`: for a path or, without encoding, a header. */
export function inline(value: unknown, style: Style, encode: Encode = encodeURIComponent): string {
  const pieces = piecesOf(value, style, encode);
  if (style.style === "matrix")
    return pieces.map(([key = encode(style.name), text]) => `;${key}${text && `=${text}`}`).join("");
  const texts = pieces.map(([key, text]) => (key === undefined ? text : `${key}=${text}`));
  return style.style === "label" ? texts.map((text) => `.${text}`).join("") : texts.join(",");
}

/** `form`, `deepObject` and the delimited styles, as `name=value` pairs: for a query, a cookie or a form. */
export function pairs(value: unknown, style: Style): string[] {
  const encode = style.allowReserved ? encodeLeavingReserved : encodeURIComponent;
  if (style.style === "deepObject" && !style.mediaType) return deepPairs(style.name, value, encode);
  return piecesOf(value, style, encode).map(([key = encodeURIComponent(style.name), text]) => `${key}=${text}`);
}

/** The specification defines one level. Below that this is the usual `a[b][0]=c`. */
function deepPairs(name: string, value: unknown, encode: Encode): string[] {
  if (value === null || value === undefined) return [];
  if (!isObject(value) && !Array.isArray(value)) return [`${encodeURIComponent(name)}=${encode(asText(value))}`];
  return Object.entries(value).flatMap(([key, item]) => deepPairs(`${name}[${key}]`, item, encode));
}
