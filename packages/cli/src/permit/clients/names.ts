/** The coding agents whose settings nacre knows. */
export const clientNames = ["claude-code", "codex", "gemini", "opencode", "vscode"] as const;

export type ClientName = (typeof clientNames)[number];
