export type { StagedWork } from "./owner/desk.ts";
export {
  findQuestions,
  type OpenQuestion,
  QuestionBoard,
  type Response,
  type WaitingQuestion,
} from "./owner/questions.ts";
export { findStagedWork, openStagedWork } from "./owner/staged-work.ts";
export type { RecordedWork } from "./undo/joint-history.ts";
export { findRecordedWork } from "./undo/recorded-work.ts";
