import { once } from "node:events";
import { chmodSync } from "node:fs";
import { connect, createServer } from "node:net";
import { text } from "node:stream/consumers";
import { ApplyError, type ApplyErrorCode } from "@x/review";
import { causeOf, codeOf } from "../errors.ts";
import { hashOf } from "../store/hash.ts";
import type { Holder } from "./lock.ts";

export interface Request {
  readonly method: string;
  readonly options?: unknown;
}

type Reply =
  | { readonly value: unknown }
  | { readonly message: string; readonly code?: ApplyErrorCode; readonly paths?: readonly string[] };

/**
 * A socket's path must be short, and both ends must find it whatever their environments. Others can see an address, so
 * it does not give the secret away. Linux's abstract names leave nothing behind, and no sandbox without the host's
 * network has them.
 */
function addressOf({ secret }: Holder): string {
  const name = `nacre-${hashOf(secret).slice(0, 32)}`;
  if (process.platform === "win32") return `\\\\?\\pipe\\${name}`;
  return process.platform === "linux" ? `\0${name}`.padEnd(108, "-") : `/tmp/${name}`;
}

/** Calls the method that a request names. The one who asks may be a later nacre. */
export function perform(methods: object, { method, options }: Request, subject: string): Promise<unknown> {
  return Object.hasOwn(methods, method)
    ? Reflect.get(methods, method)(options)
    : Promise.reject(new Error(`the nacre that has ${subject} open cannot ${method}`));
}

/** Answers other processes for as long as the lock is held. It gives the way to stop. */
export async function listen(holder: Holder, answer: (request: Request) => Promise<unknown>): Promise<() => void> {
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    let received = "";
    socket.on("error", () => socket.destroy());
    socket.setEncoding("utf8").on("data", (chunk) => {
      received += chunk;
      if (!holder.secret.startsWith(received.slice(0, holder.secret.length))) socket.destroy();
    });
    socket.on("end", async () => {
      if (!received.startsWith(holder.secret)) return void socket.destroy();
      socket.end(JSON.stringify(await replyTo(() => answer(JSON.parse(received.slice(holder.secret.length))))));
    });
  });
  const address = addressOf(holder);
  await once(server.listen(address).unref(), "listening");
  if (address.startsWith("/")) chmodSync(address, 0o600);
  return () => void server.close();
}

async function replyTo(work: () => Promise<unknown>): Promise<Reply> {
  try {
    return { value: await work() };
  } catch (error) {
    const message = causeOf(error);
    return error instanceof ApplyError ? { message, code: error.code, paths: error.paths } : { message };
  }
}

/** Has the holder of a session do something. It gives `undefined` if the holder is not listening, has just ended, or outlasts a `timeout`. */
export async function ask(
  holder: Holder,
  request: Request,
  timeout = 0,
): Promise<{ readonly value: unknown } | undefined> {
  const socket = connect({ path: addressOf(holder), allowHalfOpen: true, timeout });
  socket.on("timeout", () => socket.destroy(Object.assign(new Error("no answer"), { code: "ETIMEDOUT" })));
  socket.end(holder.secret + JSON.stringify(request));
  const received = await text(socket).catch((error) => {
    if (["ECONNREFUSED", "ECONNRESET", "ENOENT", "EPIPE", "ETIMEDOUT"].includes(codeOf(error)!)) return "";
    throw error;
  });
  if (!received.endsWith("}")) return undefined;
  const reply = JSON.parse(received) as Reply;
  if (!("message" in reply)) return reply;
  const { message, code, paths } = reply;
  throw code ? Object.assign(new ApplyError(code, message), { paths }) : new Error(message);
}
