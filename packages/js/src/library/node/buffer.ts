import { Buffer } from "node:buffer";
import { withCode } from "../host.ts";

export { Buffer };

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const isUtf8 = (encoding: unknown): boolean => encoding === undefined || encoding === "utf8" || encoding === "utf-8";

// The port converts UTF-8 in JavaScript, which is slow here, and does not know base64url.
const portFrom = Buffer.from;
const portToString = Buffer.prototype.toString;
Object.assign(Buffer, {
  from(value: unknown, encoding?: unknown, length?: unknown): Buffer {
    if (typeof value === "string" && isUtf8(encoding)) return asBuffer(encoder.encode(value));
    return Reflect.apply(portFrom, Buffer, [value, encoding === "base64url" ? "base64" : encoding, length]);
  },
});
Buffer.prototype.toString = function (this: Buffer, encoding?: string, start?: number, end?: number): string {
  if (isUtf8(encoding)) return decoder.decode(this.subarray(Math.max(start ?? 0, 0), end));
  if (encoding !== "base64url") return portToString.call(this, encoding, start, end);
  return this.toString("base64", start, end).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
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
