import { existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { makeScratchDirectory } from "@x/host-node/internal";
import { unzipSync } from "fflate";
import { embedded } from "./embedded.js";

/** All that the sandboxed process may read of the host. */
export interface Installation {
  /** Its program, Pyodide and Python's image. */
  readonly home: string;
  /** The directories that hold the embedder's packages. */
  readonly packages: readonly string[];
}

/** The last two tags of a wheel that holds no native code, or code for this very Pyodide. */
const usableWheel = /-(none-any|(cp314|abi3|none)-(pyemscripten|pyodide)_2026_0_wasm32)\.whl$/;

/** It rejects with a message for the script if a package cannot be used. */
export async function install(packages: readonly string[]): Promise<Installation> {
  const home = await makeScratchDirectory();
  const unpack = async ([name, text]: [string, string]): Promise<void> =>
    writeFile(join(home, name), await promisify(gunzip)(Buffer.from(text, "base64")));
  await Promise.all(Object.entries(embedded).map(unpack));
  const site = join(home, "wheels");
  return { home, packages: [...new Set(packages.map((path) => addPackage(path, site)))] };
}

/** A host that runs for long may have its temporary files cleared. */
export function isWhole({ home }: Installation): boolean {
  return Object.keys(embedded).every((name) => existsSync(join(home, name)));
}

/** Gives the directory in which it lies. Scripts hear of a failure, so that names no path of the host. */
function addPackage(path: string, site: string): string {
  try {
    if (statSync(path).isDirectory()) return realpathSync(path);
    if (!usableWheel.test(path)) throw new Error("it is neither a pure wheel (none-any) nor one for Pyodide 314");
    unpackWheel(path, site);
    return site;
  } catch (error) {
    const { syscall, code, message } = error as NodeJS.ErrnoException;
    throw new Error(`cannot use the package ${basename(path)}: ${syscall ? code : message}`);
  }
}

function unpackWheel(wheel: string, site: string): void {
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(wheel)))) {
    if (name.split("/").includes("..")) throw new Error(`its file ${name} would lie outside it`);
    if (name.endsWith("/")) continue;
    const file = join(site, name.replace(/^[^/]+\.data\/(pure|plat)lib\//, ""));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, bytes);
  }
}
