/** The script of the thread, which the build makes from `engine/worker.ts`. */
export const embedded: string;
