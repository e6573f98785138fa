import type { Browser } from "playwright-core";
import { findBrowser } from "./find-browser.ts";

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
  return process.env.NACRE_CHROMIUM ?? findBrowser(names);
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
