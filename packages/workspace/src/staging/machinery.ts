export { conflictAt } from "@x/review/internal";
export { plainFindings } from "../review/findings.ts";
export { present } from "../review/present.ts";
export { FoundReview } from "../review/review.ts";
export { takeNews } from "./notes.ts";
export { reconcile } from "./reconcile.ts";
export { StagingReviewer } from "./staging-reviewer.ts";
