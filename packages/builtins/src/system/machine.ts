import { hostName } from "@x/kernel";
import { defineUtility, Failure, flag, integer, lastOf, requireOperands, unsupported } from "@x/utility";

/** The machine that every script sees, whatever the host is, in the order that `uname` prints it. */
const facts = {
  kernel: "Linux",
  node: hostName,
  release: "6.1.0",
  version: "#1 SMP",
  machine: "x86_64",
  processor: "unknown",
  platform: "unknown",
  system: "GNU/Linux",
};

export const uname = defineUtility({
  name: "uname",
  summary: "describe the system",
  usage: "[OPTION]...",
  options: {
    all: flag("-a, --all", "all that is known"),
    kernel: flag("-s, --kernel-name, --sysname", "the kernel's name (default)"),
    node: flag("-n, --nodename", "the host's name"),
    release: flag("-r, --kernel-release, --release", "the kernel's release"),
    version: flag("-v, --kernel-version", "the kernel's version"),
    machine: flag("-m, --machine", "the hardware's name"),
    processor: flag("-p, --processor", "the processor's type"),
    platform: flag("-i, --hardware-platform", "the hardware's platform"),
    system: flag("-o, --operating-system", "the operating system"),
  },
  *run(process, { all }, operands, given) {
    requireOperands(operands, 0, 0);
    const asked = new Set<string>(given.length > 0 ? given.map(({ key }) => key) : ["kernel"]);
    const shown = Object.entries(facts).filter(([key, fact]) => (all ? fact !== "unknown" : asked.has(key)));
    yield* process.stdout.write(`${shown.map(([, fact]) => fact).join(" ")}\n`);
    return 0;
  },
});

export const arch = defineUtility({
  name: "arch",
  summary: "print the hardware's name",
  usage: "[OPTION]...",
  options: {},
  *run(process, _options, operands) {
    requireOperands(operands, 0, 0);
    yield* process.stdout.write(`${facts.machine}\n`);
    return 0;
  },
});

export const hostname = defineUtility({
  name: "hostname",
  summary: "print the host's name",
  usage: "[OPTION]...",
  options: {
    part: lastOf({
      name: flag("-s, -f, -A, --short, --fqdn, --long, --all-fqdns", "the name, which has no domain (default)"),
      address: flag("-i, --ip-address", "the loopback address"),
      empty: flag(
        "-d, -a, -I, --domain, --alias, --all-ip-addresses",
        "the domain, aliases or other addresses: there are none",
      ),
    }),
    file: unsupported("-F, --file=FILE", "the name cannot be changed"),
  },
  *run(process, { part = "name" }, operands) {
    if (operands.length > 0) throw new Failure("you must be root to change the host name");
    yield* process.stdout.write(`${{ name: hostName, address: "127.0.0.1", empty: "" }[part]}\n`);
    return 0;
  },
});

export const nproc = defineUtility({
  name: "nproc",
  summary: "print the number of processors",
  usage: "[OPTION]...",
  notes: "There is one, unless OMP_NUM_THREADS says otherwise.",
  options: {
    all: flag("--all", "count those that are installed, whatever the environment says"),
    ignore: integer("--ignore=N", "leave out N of them, if possible", { default: 0, invalid: "invalid number" }),
  },
  *run({ env, stdout }, { all, ignore }, operands) {
    requireOperands(operands, 0, 0);
    const setting = (name: string): number => Number(/^\s*(\d+)\s*(,|$)/.exec(env.get(name) ?? "")?.[1]);
    const count = all
      ? 1
      : Math.min(setting("OMP_NUM_THREADS") || 1, setting("OMP_THREAD_LIMIT") || Number.POSITIVE_INFINITY);
    yield* stdout.write(`${Math.max(1, count - ignore)}\n`);
    return 0;
  },
});

export const tty = defineUtility({
  name: "tty",
  summary: "print the terminal of standard input, which never is one",
  usage: "[OPTION]...",
  options: { silent: flag("-s, --silent, --quiet", "only set the status") },
  usageStatus: 2,
  *run(process, { silent }, operands) {
    requireOperands(operands, 0, 0);
    if (!silent) yield* process.stdout.write("not a tty\n");
    return 1;
  },
});
