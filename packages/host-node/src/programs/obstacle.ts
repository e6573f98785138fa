/** Why a program cannot be started as it was asked to be. The script is told, and gets the status 126. */
export class Obstacle extends Error {}
