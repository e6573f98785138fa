import type { DeclaredTool } from "../declare/tool.ts";
import { git } from "./git.ts";
import { system } from "./system.ts";

export const catalog: readonly DeclaredTool[] = [...system, ...git];
