import type { Browser } from "puppeteer-core";
import { findBrowser } from "./find-browser.ts";

/** No telemetry, update or probe. Test servers are reached by address, so no name need be looked up at all. */
const quiet = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "extensions.update.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "toolkit.telemetry.enabled": false,
};

function findFirefox(): string | undefined {
  return process.env.NACRE_FIREFOX ?? findBrowser(["firefox-esr", "firefox"]);
}

/** Whether tests that need Firefox are to be skipped. In CI they fail instead. */
export function lacksFirefox(): boolean {
  return !process.env.CI && findFirefox() === undefined;
}

/** Through Puppeteer, since Playwright needs a Firefox that it has patched, or a newer one than Debian's. */
export async function launchFirefox(): Promise<Browser> {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error("Firefox is not on PATH; install it, or set NACRE_FIREFOX");
  const { launch } = await import("puppeteer-core");
  return launch({ browser: "firefox", executablePath, extraPrefsFirefox: quiet });
}
