import { decodeBase64, encodeBase64 } from "@x/codecs";
import { type Data, encode } from "@x/kernel";

/**
 * A string in which each character is one byte. Its type keeps it from being taken for text or for an array, and has no
 * brand of its own, so that just-bash's fits it.
 */
export type ByteString = object & { readonly length?: never };

export type OutputKind = "text" | "bytes";
export type BufferEncoding = "utf8" | "utf-8" | "ascii" | "binary" | "base64" | "hex" | "latin1";

interface Output {
  stdout: string;
  stdoutKind?: OutputKind;
  stdoutEncoding?: "binary";
}

export const EMPTY_BYTES = "" as unknown as ByteString;

export function unsafeBytesFromLatin1(latin1: string): ByteString {
  return latin1 as unknown as ByteString;
}

export function latin1FromBytes(bytes: ByteString): string {
  return bytes as unknown as string;
}

export function decodeBytesToUtf8(bytes: ByteString, maxBytes = Infinity): string {
  return toText(within(maxBytes, fromLatin1(latin1FromBytes(bytes))));
}

export function encodeUtf8ToBytes(text: string, maxBytes = Infinity): ByteString {
  return toByteString(within(maxBytes, encode(text)));
}

export function stdoutKind(result: Omit<Output, "stdout">): OutputKind {
  return result.stdoutKind ?? (result.stdoutEncoding === "binary" ? "bytes" : "text");
}

export function stdoutAsBytes(result: Output): ByteString {
  return stdoutKind(result) === "bytes" ? unsafeBytesFromLatin1(result.stdout) : encodeUtf8ToBytes(result.stdout);
}

export function textOutput(stdout: string): { stdout: string; stdoutKind: "text" } {
  return { stdout, stdoutKind: "text" };
}

export function bytesOutput(bytes: ByteString): { stdout: string; stdoutKind: "bytes"; stdoutEncoding: "binary" } {
  return { stdout: latin1FromBytes(bytes), stdoutKind: "bytes", stdoutEncoding: "binary" };
}

function within(maxBytes: number, bytes: Uint8Array): Uint8Array {
  if (bytes.length > maxBytes) throw new RangeError(`${bytes.length} bytes are more than the limit of ${maxBytes}`);
  return bytes;
}

/** What a string of either kind stands for. */
export function dataOf(value: string, kind: OutputKind | undefined): Data {
  return kind === "bytes" ? fromLatin1(value) : value;
}

export function toByteString(bytes: Uint8Array): ByteString {
  return unsafeBytesFromLatin1(toLatin1(bytes));
}

const strictDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Bytes as UTF-8 if they are that, and otherwise as one character each, so that none is lost. */
export function toOutput(bytes: Uint8Array): Pick<Output, "stdout" | "stdoutKind"> {
  try {
    return { stdout: strictDecoder.decode(bytes) };
  } catch {
    return { stdout: toLatin1(bytes), stdoutKind: "bytes" };
  }
}

export function toText(bytes: Uint8Array): string {
  return toOutput(bytes).stdout;
}

/** `TextDecoder` will not do: its latin1 is Windows-1252. */
function toLatin1(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192)
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 8192));
  return text;
}

function fromLatin1(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function decodeAs(encoding: BufferEncoding, bytes: Uint8Array): string {
  switch (encoding) {
    case "utf8":
    case "utf-8":
      return new TextDecoder().decode(bytes);
    case "ascii":
    case "binary":
    case "latin1":
      return toLatin1(bytes);
    case "base64":
      return encodeBase64(bytes);
    case "hex":
      return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    default:
      throw new TypeError(`there is no encoding ${encoding satisfies never}`);
  }
}

/** The result is always a copy. */
export function encodeAs(encoding: BufferEncoding, content: Data): Uint8Array {
  if (ArrayBuffer.isView(content)) return new Uint8Array(content);
  if (typeof content !== "string") throw new TypeError("expected the content as text or bytes");
  switch (encoding) {
    case "utf8":
    case "utf-8":
      return encode(content);
    case "ascii":
    case "binary":
    case "latin1":
      return fromLatin1(content);
    case "base64":
      return decodeBase64(content);
    case "hex":
      if (content.length % 2 || /[^\da-f]/i.test(content)) throw new TypeError("expected pairs of hexadecimal digits");
      return Uint8Array.from(content.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
    default:
      throw new TypeError(`there is no encoding ${encoding satisfies never}`);
  }
}
