import { constants, getPriority, setPriority } from 'node:os'

/** Lets the window go before this worker thread. Only on Linux is priority a thread's own, and not the process's. */
export function giveWay(): void {
  if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))
}
