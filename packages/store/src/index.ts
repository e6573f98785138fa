export { openStore, type StoreOptions } from "./open.ts";
export { StoredSessions, type StoredSessionsOptions } from "./sessions.ts";
export {
  type CollectOptions,
  type Save,
  SaveConflictError,
  type Store,
  type StoredSession,
  StoreTimeoutError,
} from "./store.ts";
