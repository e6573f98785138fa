// The SDK reads and writes messages with the platform's JSON, which rounds. These work on the text beneath it.
import { mayHaveLongNumber, stringifyJson, tryParseJson, unmarkNumbers } from "../../json.ts";
import { isObject } from "../../schema.ts";
import { maxResponseBytes } from "../http.ts";

/** Where, in a result's `_meta`, its structured content is put as exact JSON text. */
export const exactContentKey = "nacre/structuredContent";

/** The structured content itself is left as it is, since the SDK checks it against the tool's schema. */
export function withExactContent(message: string): string {
  const exact = mayHaveLongNumber(message) && tryParseJson(message, { decimals: true });
  if (!isObject(exact) || !isObject(exact.result) || exact.result.structuredContent === undefined) return message;
  const { result } = exact;
  result._meta = { ...(result._meta as object), [exactContentKey]: stringifyJson(result.structuredContent) };
  return stringifyJson(exact);
}

/** Changes a stream line by line. An unfinished line waits for its end. */
export function lineRewriter(rewrite: (line: string) => string): (chunk: Uint8Array) => string {
  const decoder = new TextDecoder();
  let unfinished = "";
  return (chunk) => {
    const text = decoder.decode(chunk, { stream: true });
    const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
    const lines = end > 0 ? unfinished + text.slice(0, end) : "";
    unfinished = end > 0 ? text.slice(end) : unfinished + text;
    if (unfinished.length > maxResponseBytes) throw new Error(`a message is larger than ${maxResponseBytes} bytes`);
    return lines.replace(/[^\r\n]+/g, rewrite);
  };
}

/** For the SDK's HTTP transports. */
export async function fetchExactly(url: string | URL, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(url, typeof init.body === "string" ? { ...init, body: unmarkNumbers(init.body) } : init);
  const type = response.headers.get("content-type") ?? "";
  if (response.status !== 200 || !response.body) return response;
  if (/^application\/json/i.test(type)) return new Response(withExactContent(await response.text()), response);
  if (!/^text\/event-stream/i.test(type)) return response;
  const rewrite = lineRewriter((line) =>
    line.startsWith("data:{") || line.startsWith("data: {")
      ? `data: ${withExactContent(line.slice(5).trimStart())}`
      : line,
  );
  const events = new TransformStream<Uint8Array, string>({
    transform: (chunk, output) => output.enqueue(rewrite(chunk)),
  });
  return new Response(response.body.pipeThrough(events).pipeThrough(new TextEncoderStream()), response);
}
