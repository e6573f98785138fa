import { runHelper } from "../child/helper.ts";
import { locateHelper } from "../locate.ts";
import type { CapSupport, ResourceCaps } from "../options.ts";
import { isSystemPath } from "./mounts.ts";

export interface Caps extends CapSupport {
  readonly path?: string;
  /** The words that go before the sandbox, and those that go before the program inside it. */
  prefixes(limits: ResourceCaps): { readonly outside: readonly string[]; readonly inside: readonly string[] };
}

const controllers = { memoryBytes: "memory", cpuPercent: "cpu", tasks: "pids" } as const;
const listControllers =
  'while IFS=: read -r n _ group; do [ "$n" != 0 ] || cat "/sys/fs/cgroup$group/cgroup.controllers"; done </proc/self/cgroup';
const unheld = "cannot be held without systemd-run --user";

/** `namespaced` tells whether programs get a user namespace, within which the kernel counts their tasks apart. */
export async function probeCaps(path: string | undefined, namespaced: boolean): Promise<Caps> {
  return (
    (await probeSystemd(path)) ??
    probePrlimit(path, namespaced) ?? {
      by: undefined,
      shortfalls: { memoryBytes: `${unheld} or prlimit`, cpuPercent: unheld, tasks: unheld },
      prefixes: () => ({ outside: [], inside: [] }),
    }
  );
}

async function probeSystemd(searchPath: string | undefined): Promise<Caps | undefined> {
  const path = locateHelper("systemd-run", searchPath);
  if (path === undefined) return undefined;
  const bus = ["XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"].filter((name) => process.env[name]);
  const start = [
    ...bus.map((name) => `${name}=${process.env[name]}`),
    path,
    "--user",
    "--scope",
    "--quiet",
    "--collect",
  ];
  // A systemd that does not know this option also leaves a scope's arguments alone.
  for (const scope of [[...start, "--expand-environment=no"], start]) {
    const words = (limits: ResourceCaps): string[] => [...scope, ...propertiesOf(limits), "--"];
    const sample = words({ memoryBytes: 2 ** 30, cpuPercent: 100, tasks: 100 });
    const { output, fault } = await runHelper("/usr/bin/env", [...sample, "/bin/sh", "-c", listControllers]);
    if (fault) continue;
    const lacking = Object.entries(controllers).filter(([, name]) => !output.split(/\s/).includes(name));
    if (lacking.length === Object.keys(controllers).length) return undefined;
    const shortfalls = lacking.map(([cap, name]) => [cap, `cannot be held, since systemd does not delegate ${name}`]);
    const forget = ["/usr/bin/env", ...[...bus, "INVOCATION_ID"].flatMap((name) => ["-u", name])];
    return {
      by: "systemd-run",
      path,
      shortfalls: Object.fromEntries(shortfalls),
      prefixes: (limits) => ({ outside: ["/usr/bin/env", ...words(limits), ...forget], inside: [] }),
    };
  }
  return undefined;
}

function propertiesOf({ memoryBytes, cpuPercent, tasks }: ResourceCaps): string[] {
  return [
    ...(memoryBytes ? [`MemoryMax=${memoryBytes}`, "MemorySwapMax=0"] : []),
    ...(cpuPercent ? [`CPUQuota=${cpuPercent}%`] : []),
    ...(tasks ? [`TasksMax=${tasks}`] : []),
  ].map((property) => `--property=${property}`);
}

/** `--as` would break WebAssembly, which reserves far more addresses than it uses. */
function probePrlimit(searchPath: string | undefined, namespaced: boolean): Caps | undefined {
  const path = locateHelper("prlimit", "/usr/bin:/bin") ?? locateHelper("prlimit", searchPath);
  if (path === undefined || (namespaced && !isSystemPath(path))) return undefined;
  const countsTasks = namespaced && process.getuid?.() !== 0;
  return {
    by: "prlimit",
    path,
    shortfalls: {
      memoryBytes: "holds for each process, and not for their sum, without systemd-run --user",
      cpuPercent: unheld,
      ...(!countsTasks && { tasks: `${unheld}, ${namespaced ? "for root" : "outside a sandbox"}` }),
    },
    prefixes({ memoryBytes, tasks }) {
      const limits = [
        ...(memoryBytes ? [`--data=${memoryBytes}`] : []),
        ...(tasks && countsTasks ? [`--nproc=${tasks}`] : []),
      ];
      return { outside: [], inside: limits.length > 0 ? [path, ...limits, "--"] : [] };
    },
  };
}
