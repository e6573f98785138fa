import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Browser } from "playwright-core";

const names = ["chromium", "chromium-browser", "google-chrome"];
const quiet = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findChromium(): string | undefined {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => directories.map((directory) => join(directory, name)));
  return process.env.NACRE_CHROMIUM ?? candidates.find(existsSync);
}

/** Whether tests that need Chromium are to be skipped. In CI they fail instead. */
export function lacksChromium(): boolean {
  return !process.env.CI && findChromium() === undefined;
}

export async function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("Chromium is not on PATH; install it, or set NACRE_CHROMIUM");
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: quiet });
}
