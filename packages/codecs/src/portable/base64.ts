/** Few enough to be the arguments of one call, and a multiple of three. */
const sliceLength = 3 * 2048;

export function encodeBase64(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += sliceLength) {
    text += btoa(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + sliceLength)));
  }
  return text;
}

/** Reads what `atob` reads, white space and missing padding included, and throws where it throws. */
export function decodeBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
