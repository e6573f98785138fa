import { type CaseSource, runCases } from "../portable.ts";

addEventListener("message", ({ data }: MessageEvent<readonly CaseSource[]>) => {
  runCases(data).then((report) => postMessage(report), reportError);
});
