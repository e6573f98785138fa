import { connect, type Socket } from "node:net";
import { pipeline } from "node:stream";
import type { Process, Task } from "@x/kernel";
import { parseHostPattern } from "@x/pattern";
import { type Resolve, resolveBySystem } from "../../network/addresses.ts";
import { type ProxySettings, proxyFromEnvironment, withoutBrackets } from "../../network/proxy-settings.ts";
import type { LiveExtras } from "../live/options.ts";
import { Caller, ownNames } from "./admission.ts";
import type { ProgramProxy } from "./proxy.ts";

export interface ReachOptions {
  /** What is listed. The gate decides; this only tells which ports of the host's own loopback to forward. */
  readonly hosts: readonly string[];
  /** Hears of each refusal. */
  tell(note: string): void;
  readonly resolve?: Resolve | undefined;
  readonly upstream?: ProxySettings | undefined;
}

export type Reach = Required<Pick<LiveExtras, "relays" | "env" | "attend" | "close">>;

/** Above the range from which Linux picks free ports, where no server's default lies. */
const proxyPort = 63_128;
/** Each takes two descriptors of this process, which programs must not be able to use up. */
const maxConnections = 400;

/** Lets the programs of one sandbox reach other hosts through this process, which asks the gate. */
export function openReach(options: ReachOptions): Reach {
  const { hosts, tell, resolve = resolveBySystem, upstream = proxyFromEnvironment(process.env) } = options;
  const running: Caller[] = [];
  let latest: Caller | undefined;
  // Nothing tells whose a connection is. With no program running, it is from what the last one has left behind.
  const caller = (): Caller | undefined => running.at(-1) ?? latest;
  function* attend(program: Process, run: Task<number>): Task<number> {
    const own = new Caller(program, tell);
    running.push(own);
    try {
      return yield* run;
    } finally {
      running.splice(running.indexOf(own), 1);
      latest = own;
    }
  }

  let proxy: ProgramProxy | undefined;
  async function toProxy(socket: Socket): Promise<void> {
    const { ProgramProxy } = await import("./proxy.ts");
    proxy ??= new ProgramProxy({ resolve, upstream, caller });
    if (!socket.destroyed) proxy.accept(socket);
  }
  const toPort = (host: string, port: number) => async (socket: Socket) => {
    await caller()!.admit(host, port);
    socket.allowHalfOpen = true;
    pipeline(socket, connect({ host: withoutBrackets(host), port, allowHalfOpen: true }), socket, () => {});
  };

  const open = new Set<Socket>();
  const relay = (port: number, serve: (socket: Socket) => Promise<void>) => ({
    port,
    accept(socket: Socket): void {
      open.add(socket.on("error", () => {}).on("close", () => open.delete(socket)));
      if (open.size > maxConnections) socket.destroy();
      else serve(socket).catch(() => socket.destroy());
    },
  });
  const forwarded = [...ownPortsOf(hosts)].map(([port, host]) => relay(port, toPort(host, port)));
  return {
    relays: [relay(proxyPort, toProxy), ...forwarded],
    env: proxyVariables(),
    attend,
    close() {
      for (const socket of open) socket.destroy();
      proxy?.close();
    },
  };
}

function proxyVariables(): Record<string, string> {
  const url = `http://127.0.0.1:${proxyPort}`;
  const variables = Object.entries({ http_proxy: url, https_proxy: url, no_proxy: ownNames.join(",") });
  const capitals = variables.map(([name, value]) => [name.toUpperCase(), value]);
  return { ...Object.fromEntries([...variables, ...capitals]), NODE_USE_ENV_PROXY: "1" };
}

/** The listed ports of the host's own loopback, each with its name there. Programs use no proxy for those. */
function ownPortsOf(hosts: readonly string[]): Map<number, string> {
  const patterns = hosts.flatMap((text) => parseHostPattern(text) ?? []);
  return new Map(
    patterns.flatMap(({ host, port }) => (port && ownNames.includes(withoutBrackets(host)) ? [[port, host]] : [])),
  );
}
