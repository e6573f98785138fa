export { lacksChromium, launchChromium } from "./browser/chromium.ts";
export { lacksFirefox, launchFirefox } from "./browser/firefox.ts";
export { type Site, serveBundle } from "./browser/site.ts";
export { findCaseFiles, readCaseFile, readCaseSources } from "./case-files.ts";
export { type Answer, type Case, type CaseFile, parseCases, printAnswer, printCases, scriptOf } from "./format.ts";
export { askNacre } from "./nacre.ts";
export { askRealBash } from "./real-bash.ts";
