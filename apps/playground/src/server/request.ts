import type { IncomingMessage } from "node:http";
import { z } from "zod";

/** An answer other than 200. Its message is shown to the person. */
export class Refusal extends Error {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;

  constructor(status: number, message: string, headers: Readonly<Record<string, string>> = {}) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

const maxBodyBytes = 16 * 1024;
const bodySchema = z.strictObject({ question: z.string().trim().min(1) });

/** `Origin` is compared with a list and not with `Host`, which a page that has rebound its name would match. */
export async function readQuestion(request: IncomingMessage, origins: ReadonlySet<string>): Promise<string> {
  if (request.method !== "POST") throw new Refusal(405, "a question is sent with POST", { allow: "POST" });
  if (!origins.has(request.headers.origin ?? ""))
    throw new Refusal(403, "this page's origin may not ask; start the server with --origin to allow it");
  const body = await readBody(request);
  try {
    return bodySchema.parse(JSON.parse(body)).question;
  } catch {
    throw new Refusal(400, 'expected JSON such as {"question": "How does a pipeline run?"}');
  }
}

function readBody(request: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBodyBytes) chunks.push(chunk);
      else reject(new Refusal(413, `a question may take at most ${maxBodyBytes / 1024} KiB`));
    });
    request.on("end", () => resolve(Buffer.concat(chunks).toString()));
    request.on("error", () => reject(new Refusal(400, "the request was cut short")));
  });
}
