import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Call, Hearing, Subject } from "./subject.ts";

/** It yields each call, and is given what came of it. */
export type Script = (first: Hearing) => Generator<Call, void, Hearing>;

export interface Model {
  readonly url: string;
  /** Throws what the script threw, or that it has not come to its end. */
  requireFinished(): void;
}

/** A model on the loopback that follows a script, in the dialect of one client. Requests are written to `log`. */
export async function serveModel(subject: Subject, script: Script, log: string): Promise<Model> {
  let steps: ReturnType<Script> | undefined;
  let ending: { readonly fault?: unknown } | undefined;
  let count = 0;
  const nextCall = (hearing: Hearing): Call | undefined => {
    steps ??= script(hearing);
    try {
      const { value } = steps.next(hearing);
      if (value) return value;
      ending ??= {};
    } catch (fault) {
      ending = { fault };
    }
    return undefined;
  };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    appendFileSync(log, `${request.method} ${request.url} ${body}\n`);
    if (request.method !== "POST") return void response.writeHead(404).end();
    const hearing = subject.hear(JSON.parse(body) as never);
    const events = subject.say(hearing.tools.length > 0 ? nextCall(hearing) : undefined, `call_${++count}`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requireFinished() {
      if (!ending) throw new Error("the client ended before the model had");
      if (ending.fault) throw ending.fault;
    },
  };
}
