import { serveShell } from "@x/host-browser";

// As on a page that is served over plain HTTP from another machine.
Object.defineProperty(navigator, "locks", { value: undefined });

serveShell();
