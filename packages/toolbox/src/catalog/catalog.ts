import type { DeclaredTool } from "../declare/tool.ts";
import { docker } from "./docker.ts";
import { git } from "./git.ts";
import { github } from "./github.ts";
import { gitlab } from "./gitlab.ts";
import { go } from "./go.ts";
import { js } from "./js.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";
import { system } from "./system.ts";

export const catalog: readonly DeclaredTool[] = [system, git, docker, go, rust, js, python, github, gitlab].flat();
