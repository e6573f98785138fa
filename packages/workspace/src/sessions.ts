export type { StagedWork } from "./owner/desk.ts";
export {
  findQuestions,
  type OpenQuestion,
  type PostOptions,
  QuestionBoard,
  type Response,
  type WaitingQuestion,
} from "./owner/questions.ts";
export { type FoundWork, findStagedWork, openStagedWork } from "./owner/staged-work.ts";
export type { RecordedWork } from "./undo/joint-history.ts";
export { findRecordedWork } from "./undo/recorded-work.ts";
