import { existsSync, readFileSync, realpathSync } from "node:fs";
import { ifPossible } from "../../host-calls.ts";

/** Gives the text of a file of the system, or `undefined` if there is none. */
type Read = (path: string) => string | undefined;

const readSystemFile: Read = (path) => ifPossible(() => readFileSync(path, "utf8").trim());

const containerOptions = ["seccomp", "apparmor", "systempaths"].map((name) => `--security-opt ${name}=unconfined`);

/** Adds the remedy to a fault of a live sandbox, if it is one by which the system refuses a namespace or a mount. */
export function withRemedy(fault: string, bubblewrap: string): string {
  const isRefusal = /^(bwrap|mount|unshare):.*(permitted|permission|namespace|superuser)/i.test(fault);
  return isRefusal ? `${fault}; ${remedyFor(fault, bubblewrap)}` : fault;
}

/** What would let bubblewrap make its sandbox on this machine, given how it failed. */
export function remedyFor(fault: string, bubblewrap: string, read: Read = readSystemFile): string {
  const sysctl = (name: string): string | undefined => read(`/proc/sys/${name.replaceAll(".", "/")}`);
  const setting = (name: string, value: number): string =>
    `run \`echo ${name}=${value} | sudo tee -a /etc/sysctl.d/60-nacre.conf && sudo sysctl --system\``;
  const isPodman = read("/run/.containerenv") !== undefined;
  const isDocker = read("/.dockerenv") !== undefined;
  const isPod = /\/kubernetes\.io\b/.test(read("/proc/self/mountinfo") ?? "");
  const where = isPodman || isDocker || isPod ? "on the container's host, " : "";

  if (sysctl("kernel.unprivileged_userns_clone") === "0")
    return `user namespaces are switched off; ${where}${setting("kernel.unprivileged_userns_clone", 1)}`;
  if (sysctl("user.max_user_namespaces") === "0" || /ENOSPC|No space left/.test(fault))
    return `no more user namespaces are allowed; ${where}${setting("user.max_user_namespaces", 15_000)}`;
  const restriction = "kernel.apparmor_restrict_unprivileged_userns";
  const isRestricted = sysctl(restriction) === "1";
  const onHost = isRestricted ? `. AppArmor restricts them too: ${where}${setting(restriction, 0)}` : "";
  const contained = "this container forbids namespaces within it;";
  if (isPod)
    return `${contained} give the pod hostUsers: false, and the container a securityContext with procMount: Unmasked and with seccompProfile and appArmorProfile of type Unconfined${onHost}`;
  if (isPodman) return `${contained} start it with --security-opt unmask=ALL --security-opt label=disable${onHost}`;
  if (isDocker) return `${contained} start it with ${containerOptions.join(" ")}${onHost}`;
  if (isRestricted) return `AppArmor restricts user namespaces; ${exemption(bubblewrap, read)}`;
  if (/^Seccomp:\s*2/m.test(read("/proc/self/status") ?? ""))
    return "nacre itself runs in a sandbox that forbids namespaces; start it outside, or in a systemd unit with RestrictNamespaces=no";
  return "it needs unprivileged user namespaces, and Linux 5.11 or later to stage what programs write";
}

/** Ubuntu's own profile lets bubblewrap start, and takes from its children the right to mount an overlay. */
function exemption(bubblewrap: string, read: Read): string {
  const path = existsSync(bubblewrap) ? realpathSync(bubblewrap) : bubblewrap;
  const quoted = JSON.stringify(path).replaceAll("'", "'\\''");
  const profile = `abi <abi/4.0>, profile nacre-bwrap ${quoted} flags=(unconfined) { userns, }`;
  const file = "/etc/apparmor.d/nacre-bwrap";
  const stock = "/etc/apparmor.d/bwrap-userns-restrict";
  const steps = [
    ...(read(stock) === undefined
      ? []
      : [`sudo ln -sf ${stock} /etc/apparmor.d/disable/`, `sudo apparmor_parser -R ${stock}`]),
    `echo '${profile}' | sudo tee ${file}`,
    `sudo apparmor_parser -r ${file}`,
  ];
  return `to exempt bubblewrap, run \`${steps.join("; ")}\``;
}
