/** A call that was refused before anything ran. The message says what would work. */
export class ToolError extends Error {
  override readonly name = "ToolError";
}
