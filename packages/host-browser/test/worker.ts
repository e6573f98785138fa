import { serveShell } from "@x/host-browser";
import { defineCommand } from "@x/shell";

const where = defineCommand("where", () => ({ stdout: typeof document === "undefined" ? "worker\n" : "page\n" }));

serveShell((options) => ({ ...options, commands: [...(options.commands ?? []), where] }));
