import { existsSync, lstatSync, readdirSync, readlinkSync } from "node:fs";
import { isWithin } from "@x/kernel";
import type { Bind } from "../options.ts";

/** One step in laying out what a program sees. A later one covers an earlier one at the same path. */
export type Mount =
  | BindMount
  | { readonly kind: "link"; readonly at: string; readonly target: string }
  /** The last of the layers is the highest. Without `upper` it is read-only. */
  | { readonly kind: "overlay"; readonly at: string; readonly layers: readonly string[]; readonly upper?: Upper }
  /** Covers `source` with `cover`, which nobody may read. */
  | { readonly kind: "mask"; readonly at: string; readonly source: string; readonly cover: string };

export interface BindMount {
  readonly kind: "bind";
  readonly at: string;
  readonly source: string;
  /** What is `sealed` becomes read-only once the mount points in it have been made. */
  readonly access: "read" | "write" | "sealed";
  /** Set if another program could put a link in the source's place while the sandbox is being made. */
  readonly contested?: boolean;
}

export interface Upper {
  readonly directory: string;
  readonly work: string;
}

const systemDirectories =
  process.platform === "darwin"
    ? ["/usr", "/bin", "/sbin", "/System", "/Library/Developer", "/Library/Frameworks", "/Applications/Xcode.app"]
    : ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store"];

export const systemSearchPath: readonly string[] = ["/usr/local/bin", "/usr/bin", "/bin"];

/** The rest of `/etc` tells of the host and its users, and may hold secrets. */
const settings =
  /^(alternatives|ld[.-].*|fonts|terminfo|python.*|perl|java.*|mime\.types|protocols|services|os-release)$/;
const certificates = ["ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "ca-certificates", "crypto-policies"];
const redHatCertificates = ["pki/ca-trust", "pki/tls/certs", "pki/tls/cert.pem", "pki/tls/openssl.cnf"];
const resolver = ["resolv.conf", "hosts", "nsswitch.conf", "gai.conf"];

export function isSystemPath(path: string): boolean {
  return systemDirectories.some((directory) => isWithin(path, directory));
}

/** Whether the sandbox has something of its own here, so that the shell's files cannot be shown. */
export function isReserved(path: string): boolean {
  return ["/proc", "/dev", "/etc", ...systemDirectories].includes(path);
}

export function readOnly(path: string): BindMount {
  return { kind: "bind", at: path, source: path, access: "read" };
}

export function bindsOf(binds: readonly Bind[]): Mount[] {
  return binds.map(({ host, at = host, writable }) => ({ ...readOnly(host), at, access: writable ? "write" : "read" }));
}

export function systemMounts(network: boolean): Mount[] {
  const names = readdirSync("/etc").filter((name) => settings.test(name));
  return [
    ...systemDirectories
      .filter((path) => existsSync(path))
      .map(
        (at): Mount => (lstatSync(at).isSymbolicLink() ? { kind: "link", at, target: readlinkSync(at) } : readOnly(at)),
      ),
    ...[...names, ...certificates, ...redHatCertificates, ...(network ? resolver : [])].map((name) =>
      readOnly(`/etc/${name}`),
    ),
  ];
}

/** Drops what does not exist, and what another already shows. */
export function withoutRedundant(mounts: readonly Mount[]): Mount[] {
  const kept: Mount[] = [];
  const showsItself = (mount: Mount): boolean =>
    mount.kind === "link" || (mount.kind === "bind" && mount.access === "read" && mount.at === mount.source);
  for (const mount of inOrder(mounts)) {
    if (mount.kind === "bind" && !existsSync(mount.source)) continue;
    const around = kept.findLast(({ at }) => isWithin(mount.at, at));
    if (!around || !showsItself(around) || !showsItself(mount)) kept.push(mount);
  }
  return kept;
}

/** Parents first. */
export function inOrder(mounts: readonly Mount[]): Mount[] {
  return mounts.toSorted((left, right) => left.at.length - right.at.length);
}
