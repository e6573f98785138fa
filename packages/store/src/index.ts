export { openStore } from "./open.ts";
export { type SessionsOptions, StoredSessions } from "./sessions.ts";
export { type CollectOptions, type Save, SaveConflict, type Store, type StoredSession } from "./store.ts";
