import type { DeclaredTool } from "../declare/tool.ts";
import type { PackageManagers } from "../package-managers.ts";
import { docker } from "./docker.ts";
import { git } from "./git.ts";
import { github } from "./github.ts";
import { gitlab } from "./gitlab.ts";
import { go } from "./go.ts";
import { js } from "./js.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";
import { system } from "./system.ts";

export function catalogFor(managers: PackageManagers): DeclaredTool[] {
  return [system, git, docker, go, rust, js(managers.js), python(managers.python), github, gitlab].flat();
}
