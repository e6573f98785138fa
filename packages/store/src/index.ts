export { openStore, type StoreOptions } from "./open.ts";
export { StoredSessions, type StoredSessionsOptions } from "./sessions.ts";
export { SaveConflictError, type Store, type StoredSession, StoreTimeoutError } from "./store.ts";
