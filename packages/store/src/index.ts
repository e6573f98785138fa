export { openStore } from "./open.ts";
export { StoredSessions, type StoredSessionsOptions } from "./sessions.ts";
export { type CollectOptions, type Save, SaveConflictError, type Store, type StoredSession } from "./store.ts";
