import type { Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { unmarkNumbers } from "../../json.ts";
import type { StdioMcpSource } from "../source.ts";
import { lineRewriter, withExactContent } from "./exact-numbers.ts";

/** The SDK has no public way to the text of this transport's messages. */
interface Internals {
  readonly _readBuffer: { append(chunk: Uint8Array): void };
  readonly _process?: { readonly stdin: { write(text: string, done: (error?: Error | null) => void): void } };
}

export function stdioTransport({ command, args = [], env, cwd }: StdioMcpSource): Transport {
  const transport = new StdioClientTransport({ command, args: [...args], env, cwd });
  const internals = transport as unknown as Internals;
  const append = internals._readBuffer.append.bind(internals._readBuffer);
  const rewrite = lineRewriter(withExactContent);
  internals._readBuffer.append = (chunk) => append(new TextEncoder().encode(rewrite(chunk)));
  const send = transport.send.bind(transport);
  transport.send = (message) => {
    const marked = JSON.stringify(message);
    const exact = unmarkNumbers(marked);
    const input = internals._process?.stdin;
    if (exact === marked) return send(message);
    if (!input) return Promise.reject(new Error("the server has ended"));
    return new Promise((resolve, reject) => input.write(`${exact}\n`, (error) => (error ? reject(error) : resolve())));
  };
  return transport;
}
