/** Why a program cannot be started as it was asked to be. The script is told, and gets the status 126. */
export class Obstacle extends Error {}

export function failureToStart(error: unknown): Obstacle {
  const { code, message } = error as NodeJS.ErrnoException;
  return new Obstacle(code === "E2BIG" ? "Argument list too long" : (code ?? message));
}
