import type { Subject } from "./subject.ts";
import { codex } from "./subjects/codex.ts";
import { gemini } from "./subjects/gemini.ts";
import { opencode } from "./subjects/opencode.ts";

export const subjects: readonly Subject[] = [codex, gemini, opencode];
