let lastDevice = 0;

/** A number for `Stat.device` that no other filesystem has. */
export function newDevice(): number {
  return ++lastDevice;
}
