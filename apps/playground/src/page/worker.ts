import { serveShell } from "@x/host-browser";

serveShell();
