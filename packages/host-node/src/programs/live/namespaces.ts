import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { closeSync, constants, mkdirSync, openSync } from "node:fs";
import type { Socket } from "node:net";
import { hostName } from "@x/kernel";
import { nameOnly } from "../../disk/pinned-root.ts";
import { ifPossible, toHostPath } from "../../host-calls.ts";
import { helperEnvironment, runHelper } from "../child/helper.ts";
import { awaitEnd, childrenOf, send } from "../child/processes.ts";
import { locateHelper } from "../locate.ts";
import { Obstacle } from "../obstacle.ts";
import { identity } from "../sandbox/bubblewrap.ts";

/** An overlay on a directory of the host. */
export interface Layer {
  readonly lower: string;
  /** Where it is put together. It shows at `view` in here. */
  readonly directory: string;
  /** Holds `upper` and `work` for longer than the sandbox lasts. If the overlay cannot be mounted, `upper` shows alone. */
  readonly kept?: string | undefined;
}

export interface Plan {
  readonly bubblewrap: string;
  readonly network: boolean;
  readonly layers: readonly Layer[];
  /** Bubblewrap's options for what programs see. */
  readonly mounts: readonly string[];
}

/** libmount's newer calls refuse to remount an overlay, and a locale would have it load code. */
const toolEnvironment = { ...helperEnvironment, LIBMOUNT_FORCE_MOUNT2: "always", LC_ALL: "C" };

/** `volatile` spares the flushes, since the journal is what lasts. */
const keeperScript = `
overlay() { mount -n -i -t overlay -o "lowerdir=lower,upperdir=own/upper,workdir=own/work,userxattr,nosuid,nodev$1" overlay view; }
while [ "$1" != -- ]; do
  cd "$2" || exit
  if [ "$1" = kept ]; then overlay 2>/dev/null || mount -n -i --bind own/upper view; else overlay ,volatile || exit; fi
  shift 2
done
cd /
unshare --user --map-user="$2" --map-group="$3" sh -c 'echo "users $$"; exec cat' <&3 || kill $$ &
echo "keeper $$"
shift 3
"$@" 3<&- 4>&1
[ $? -gt 128 ] && read -r _ <&3`;

/**
 * The namespaces of a live sandbox, held by three idle processes that end when this one closes their input:
 * - The keeper is root in a user namespace, and has the network and the overlays, with nothing masked.
 * - The first process of the room, which is the files and the process table that programs see.
 * - One in a user namespace beneath the keeper's. Programs join that, and so have no right over the other two.
 */
export class Namespaces {
  readonly keeper: number;
  readonly room: number;
  readonly #users: number;
  readonly #child: ChildProcess;
  readonly #nsenter: string;
  readonly #joined: readonly string[];
  #isStopped = false;

  static async open({ bubblewrap, network, layers, mounts }: Plan): Promise<Namespaces> {
    const nsenter = locateHelper("nsenter", helperEnvironment.PATH);
    if (!nsenter) throw new Obstacle("nsenter is not installed; its package is named util-linux");
    // The first process takes no signal from within, and with SIGCHLD ignored Linux reaps its orphans for it.
    const first = ["/usr/bin/env", "--ignore-signal=CHLD", "cat"];
    const args = [
      ...["--unshare-user", "--uid", "0", "--gid", "0", "--cap-add", "ALL", ...(network ? [] : ["--unshare-net"])],
      ...["--dev-bind", "/", "/", ...layers.flatMap(prepare)],
      ...["/bin/sh", "-c", keeperScript, "nacre"],
      ...layers.flatMap(({ directory, kept }) => [kept ? "kept" : "staged", directory]),
      ...["--", `${identity.user}`, `${identity.group}`],
      ...[bubblewrap, "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--hostname", hostName, "--as-pid-1"],
      ...["--info-fd", "4", ...mounts, "--chdir", "/", ...first],
    ];
    const stdio = ["pipe", "pipe", "pipe", "pipe"] as const;
    const child = spawn(bubblewrap, args, { env: toolEnvironment, cwd: "/", detached: true, stdio: [...stdio] });
    try {
      const namespaces = new Namespaces(child, nsenter, network, await greet(child));
      await namespaces.#numberApart();
      return namespaces;
    } catch (error) {
      for (const stream of child.stdio) stream?.destroy();
      throw error;
    }
  }

  private constructor(
    child: ChildProcess,
    nsenter: string,
    network: boolean,
    [keeper, users, room]: readonly number[],
  ) {
    [this.keeper, this.#users, this.room] = [keeper!, users!, room!];
    this.#child = child;
    this.#nsenter = nsenter;
    this.#joined = ["--mount", "--pid", "--ipc", "--uts", ...(network ? [] : ["--net"])];
    child.unref();
    for (const stream of child.stdio) (stream as Socket).unref();
  }

  /** Once they have ended, their ids may be anyone's. */
  get isAlive(): boolean {
    return !this.#isStopped && this.#child.exitCode === null && this.#child.signalCode === null;
  }

  /** The processes whose parents have ended. */
  get orphans(): number[] {
    return this.isAlive ? childrenOf(this.room) : [];
  }

  /** The words before a command that is to run in the room, with no rights. Only the keeper's user may enter it. */
  get entrance(): string[] {
    const room = [...this.#joined, `--user=/proc/${this.#users}/ns/user`];
    return [...this.#asKeeper(), this.#nsenter, "--preserve-credentials", "--target", `${this.room}`, ...room];
  }

  /** The words before a command of the host that is to have the sandbox's network. */
  get networkEntrance(): string[] {
    return [...this.#asKeeper(), "--net"];
  }

  remount({ directory }: Layer): void {
    const words = ["mount", "-n", "-i", "-o", "remount,nosuid,nodev", "overlay", `${directory}/view`];
    this.#run([...this.#asKeeper(), "--mount", ...words]);
  }

  /**
   * Runs the host's own `mount` or `umount` on the room, none of whose files can be trusted to run. It gives any fault.
   * Both follow a link, unless they reach it through a descriptor, so they get one for each of `links`: see `linkAt`.
   */
  inRoom(tool: "mount" | "umount", args: readonly string[], links: readonly string[]): string | undefined {
    const enter = [...this.#asKeeper(), "--mount", `--pid=/proc/${this.room}/ns/pid`];
    const words = [...enter, tool, "-n", "-i", "-c", "--namespace", `/proc/${this.room}/ns/mnt`, ...args];
    const open = (link: string): number =>
      openSync(toHostPath(`/proc/${this.room}/root${link}`), nameOnly | constants.O_NOFOLLOW);
    const descriptors = links.map((link) => ifPossible(() => open(link)) ?? "ignore");
    try {
      return this.#run(words, descriptors);
    } finally {
      for (const descriptor of descriptors) if (descriptor !== "ignore") closeSync(descriptor);
    }
  }

  /** The first process of a PID namespace takes all the others with it, and is the last to go. */
  stop(): void {
    if (!this.isAlive) return;
    this.#isStopped = true;
    send(this.room, "SIGKILL");
    awaitEnd(this.room);
  }

  close(): void {
    this.stop();
    for (const stream of this.#child.stdio) stream?.destroy();
  }

  /** The shell's processes are numbered from 100, and one `kill` serves both. */
  async #numberApart(): Promise<void> {
    const script = 'for last in 999999 19999; do echo "$last" >/proc/sys/kernel/ns_last_pid && break; done';
    const [file, ...args] = [...this.#asKeeper(), `--pid=/proc/${this.room}/ns/pid`, "/bin/sh", "-c", script];
    await runHelper(file!, args);
  }

  #asKeeper(): string[] {
    return [this.#nsenter, "--preserve-credentials", "--target", `${this.keeper}`, "--user"];
  }

  #run([file, ...args]: readonly string[], descriptors: readonly (number | "ignore")[] = []): string | undefined {
    if (!this.isAlive) return "the sandbox has ended";
    const { status, stderr } = spawnSync(file!, args, {
      env: toolEnvironment,
      cwd: "/",
      encoding: "utf8",
      stdio: ["ignore", "ignore", "pipe", ...descriptors],
    });
    return status === 0 ? undefined : stderr?.trim().split("\n")[0] || "mount failed";
  }
}

/** How `inRoom`'s tool spells one of the links that it was given. */
export function linkAt(index: number): string {
  return `/proc/self/fd/${3 + index}`;
}

/** Makes a layer's directories, and gives bubblewrap's options for them. Binds keep odd names out of `mount`'s options. */
function prepare({ lower, directory, kept }: Layer): string[] {
  const own = kept ?? `${directory}/own`;
  for (const name of ["lower", "view", "own"]) mkdirSync(`${directory}/${name}`, { recursive: true });
  for (const name of ["upper", "work"]) mkdirSync(`${own}/${name}`, { recursive: true });
  return ["--ro-bind", lower, `${directory}/lower`, ...(kept ? ["--bind", kept, `${directory}/own`] : [])];
}

/** Waits until the room echoes a line, and gives the ids of the three processes. */
function greet(child: ChildProcess): Promise<number[]> {
  return new Promise((resolve, reject) => {
    let [output, errors] = ["", ""];
    const fail = (): void => reject(new Obstacle(errors.trim().split("\n")[0] || "bubblewrap did not start"));
    for (const stream of child.stdio) stream?.on("error", () => {});
    child.on("error", fail).on("exit", () => setTimeout(fail, 20).unref());
    child.stderr?.on("data", (chunk) => (errors += chunk));
    child.stdout?.on("data", (chunk) => {
      output += chunk;
      const ids = [/keeper (\d+)\n/, /users (\d+)\n/, /"child-pid": *(\d+)/].map((id) => Number(id.exec(output)?.[1]));
      if (output.includes("ready\n") && ids.every(Boolean)) resolve(ids);
    });
    child.stdin?.write("ready\n");
  });
}
