/** The script of the thread, which the build makes from `worker.ts`. */
export const embedded: string;
