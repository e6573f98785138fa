import { type ChildProcess, spawn } from "node:child_process";
import type { Server, Socket } from "node:net";
import type { Transport } from "@x/net";
import type { Dispatcher } from "undici";

type Request = { readonly listen: number } | { readonly connect: number; readonly host: string };

/** A socket stays in the network that it was made in, whoever is handed it. */
const agentScript = `
const net = require("node:net");
process.on("disconnect", () => process.exit()).on("message", ({ id, listen, connect, host }) => {
  const made = listen
    ? net.createServer().listen(listen, "127.0.0.1", () => process.send({ id }, made, () => made.close()))
    : net.connect({ port: connect, host, autoSelectFamily: true, lookup }, () => process.send({ id }, made));
  made.on("error", ({ code }) => process.send({ id, code }));
});
function lookup(name, options, answer) {
  answer(null, [{ address: "127.0.0.1", family: 4 }, { address: "::1", family: 6 }]);
}`;

/** Sockets on a sandbox's private loopback. A process in its network, which programs cannot see, makes them. */
export class Loopback {
  readonly #entrance: readonly string[];
  readonly #waiting = new Map<number, (outcome: Server | Socket | Error) => void>();
  readonly #servers: Server[] = [];
  #agent: ChildProcess | undefined;
  #dispatcher: Dispatcher | undefined;
  #count = 0;

  constructor(entrance: readonly string[]) {
    this.#entrance = entrance;
  }

  async listen(port: number, accept: (socket: Socket) => void): Promise<void> {
    const server = (await this.#ask({ listen: port })) as Server;
    this.#servers.push(server.on("connection", accept).unref());
  }

  readonly fetch: Transport = async (url, { publicOnly: _, headers, ...init }) => {
    const undici = await import("../../network/undici.ts");
    let secure: ReturnType<typeof undici.buildConnector> | undefined;
    this.#dispatcher ??= new undici.Agent({
      pipelining: 0,
      connect: (target, answer) => {
        const isSecure = target.protocol === "https:";
        secure ??= undici.buildConnector({});
        this.#ask({ connect: Number(target.port) || (isSecure ? 443 : 80), host: target.hostname }).then(
          (socket) =>
            isSecure ? secure!({ ...target, httpSocket: socket as Socket }, answer) : answer(null, socket as Socket),
          (error) => answer(error, null),
        );
      },
    });
    const request = { ...init, headers: [...headers], dispatcher: this.#dispatcher };
    return (await undici.fetch(url, request)) as unknown as Response;
  };

  close(): void {
    for (const server of this.#servers) server.close();
    this.#agent?.kill("SIGKILL");
  }

  #ask(request: Request): Promise<Server | Socket> {
    this.#agent ??= this.#start();
    const agent = this.#agent;
    const id = ++this.#count;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, (outcome) => {
        this.#waiting.delete(id);
        if (this.#waiting.size === 0) agent.channel?.unref();
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      });
      agent.channel?.ref();
      agent.send({ id, ...request });
    });
  }

  #start(): ChildProcess {
    const [file, ...args] = [...this.#entrance, process.execPath, "--eval", agentScript];
    const agent = spawn(file!, args, {
      env: {},
      cwd: "/",
      detached: true,
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    const failure = (code: string | undefined): Error => Object.assign(new Error(code), { code });
    const giveUp = (): void => {
      this.#agent = undefined;
      for (const answer of this.#waiting.values()) answer(failure("ENETDOWN"));
    };
    agent.on("error", giveUp).on("exit", giveUp).unref();
    return agent.on("message", ({ id, code }: { id: number; code?: string }, made) =>
      this.#waiting.get(id)?.((made as Server | Socket | undefined) ?? failure(code)),
    );
  }
}
