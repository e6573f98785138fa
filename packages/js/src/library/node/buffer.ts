import { Buffer } from "node:buffer";
import { borrow, withCode } from "../host.ts";

export { Buffer };

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const isUtf8 = (encoding: unknown): boolean => encoding === undefined || encoding === "utf8" || encoding === "utf-8";

function encode(text: string, encoding: unknown): Buffer {
  const isDefault = isUtf8(encoding) || typeof encoding !== "string" || encoding === "";
  return asBuffer(isDefault ? encoder.encode(text) : borrow("encode", text, encoding as BufferEncoding));
}

// The port converts text in JavaScript, which is slow here, and departs from Node on all that is not well formed.
const { from, byteLength } = Buffer;
const { compare, copy, equals, fill, indexOf, lastIndexOf } = Buffer.prototype;
Object.assign(Buffer, {
  from: (value: unknown, ...rest: unknown[]): Buffer =>
    typeof value === "string" ? encode(value, rest[0]) : Reflect.apply(from, Buffer, [value, ...rest]),
  byteLength(value: string | Uint8Array, encoding?: BufferEncoding): number {
    if (typeof value !== "string") return byteLength(value);
    return isUtf8(encoding) ? encoder.encode(value).length : borrow("byteLength", value, encoding!);
  },
  isEncoding: (encoding: unknown): boolean => isUtf8(encoding ?? "") || borrow("isEncoding", encoding as string),
});
Object.assign(Buffer.prototype, {
  toString(this: Buffer, encoding?: BufferEncoding, start = 0, end = this.length): string {
    const part = this.subarray(Math.max(start, 0), Math.max(end, 0));
    return isUtf8(encoding) ? decoder.decode(part) : borrow("decode", encoding!, part);
  },
  write(this: Buffer, text: string, ...rest: unknown[]): number {
    const encoding = rest.find((argument) => typeof argument === "string");
    const [offset = 0, most = this.length] = rest.filter((argument) => typeof argument === "number");
    if (!(offset >= 0 && offset <= this.length))
      throw withCode(new RangeError('The value of "offset" is out of range.'), "ERR_OUT_OF_RANGE");
    const room = this.subarray(offset, offset + most);
    if (/^utf-?8$/i.test(encoding ?? "utf8")) return encoder.encodeInto(text, room).written;
    return encode(text, encoding).copy(room, 0, 0, /16|ucs/i.test(encoding!) ? room.length & ~1 : room.length);
  },
  compare: takingBytes(compare),
  copy: takingBytes(copy),
  equals: takingBytes(equals),
  fill: takingText(fill),
  indexOf: takingText(searching(indexOf, 0)),
  lastIndexOf: takingText(searching(lastIndexOf, Infinity)),
});

type PortMethod = (...args: never[]) => unknown;
type Method = (this: Buffer, ...args: unknown[]) => unknown;

/** The port wants a `Buffer` where Node takes any `Uint8Array`. */
function takingBytes(method: PortMethod): Method {
  return function (value, ...rest) {
    return Reflect.apply(method, this, [value instanceof Uint8Array ? asBuffer(value) : value, ...rest]);
  };
}

/** Node finds an empty value wherever the search starts, and the port nowhere. */
function searching(method: PortMethod, start: number): Method {
  return function (value, ...rest) {
    if ((value as ArrayLike<unknown>).length !== 0) return takingBytes(method).call(this, value, ...rest);
    const from = typeof rest[0] === "number" ? rest[0] : start;
    return this.subarray(0, from).length;
  };
}

/** Gives a method of the port's bytes in the place of text and its encoding. */
function takingText(method: PortMethod): Method {
  return function (value, ...rest) {
    if (typeof value !== "string" || value === "") return Reflect.apply(method, this, [value, ...rest]);
    const encoding = rest.find((argument) => typeof argument === "string");
    return Reflect.apply(method, this, [encode(value, encoding), ...rest.filter((argument) => argument !== encoding)]);
  };
}

/** What `node:buffer` has beyond the port. */
export const bufferSupplement = {
  atob,
  btoa,
  isAscii: (bytes: Uint8Array): boolean => new Uint8Array(bytes).every((byte) => byte < 128),
  isUtf8: (bytes: Uint8Array): boolean => encode(decoder.decode(bytes), "utf8").equals(new Uint8Array(bytes)),
};

/** The same memory, as a `Buffer`. */
export function asBuffer({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Object.setPrototypeOf(new Uint8Array(buffer, byteOffset, byteLength), Buffer.prototype);
}

export function toBytes(data: unknown, encoding?: BufferEncoding | null): Buffer {
  if (typeof data === "string") return Buffer.from(data, encoding ?? undefined);
  if (ArrayBuffer.isView(data)) return asBuffer(data);
  const message = `The "data" argument must be of type string or an instance of Buffer. Received ${typeof data}`;
  throw withCode(new TypeError(message), "ERR_INVALID_ARG_TYPE");
}

/** Text if there is an encoding, and otherwise a `Buffer`. */
export function fromBytes(bytes: Uint8Array, encoding?: BufferEncoding | "buffer" | null): Buffer | string {
  return encoding && encoding !== "buffer" ? asBuffer(bytes).toString(encoding) : asBuffer(bytes);
}
