export { createExecutor, type ExecutorHandle } from "./executor.ts";
export type {
  ExecutorApprovalRequest,
  ExecutorApprovalResponse,
  ExecutorConfig,
  ExecutorElicitationContext,
  ExecutorElicitationHandler,
  ExecutorElicitationResponse,
  ExecutorSDKHandle,
  ExecutorToolDef,
} from "./types.ts";
