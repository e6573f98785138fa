import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";

/** The words that run a program in a network of its own, with a loopback and nothing else. All that it starts ends with it. */
export function isolated(argv: readonly string[]): string[] {
  const namespaces = ["--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"];
  // A resolver's socket under /run would look names up from outside.
  const script = 'ip link set lo up && mount -t tmpfs none /run && exec "$@"';
  return ["unshare", ...namespaces, "sh", "-c", script, "sh", ...argv];
}

export function requireOnlyLoopback(): void {
  const interfaces = readFileSync("/proc/net/dev", "utf8").match(/[\w.-]+(?=:)/g);
  assert.deepEqual(interfaces, ["lo"], "a client may run only where there is nothing but a loopback");
}

/** How often anything in this namespace has aimed at another host, or at a resolver on the loopback. */
export function countStrays(): number {
  const lines = readFileSync("/proc/net/snmp", "utf8").split("\n");
  const counter = (protocol: string, name: string): number => {
    const [names, values] = lines.filter((line) => line.startsWith(`${protocol}:`)).map((line) => line.split(" "));
    return Number(values![names!.indexOf(name)]);
  };
  const version6 = existsSync("/proc/net/snmp6") ? readFileSync("/proc/net/snmp6", "utf8") : "";
  const counts6 = version6.match(/(?<=^(Ip6OutNoRoutes|Udp6NoPorts)\s+)\d+/gm) ?? [];
  return counts6.reduce((sum, count) => sum + Number(count), counter("Ip", "OutNoRoutes") + counter("Udp", "NoPorts"));
}
