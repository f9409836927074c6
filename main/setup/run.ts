import { spawnSync } from 'node:child_process'

/** Runs a program, and says whether it succeeded. `quiet` hides its errors, but not its progress. */
type Run = (program: string, args: string[], options?: { env?: Record<string, string>; quiet?: boolean }) => boolean

const LONGEST_MILLISECONDS = 10 * 60_000

export const run: Run = (program, args, { env, quiet } = {}) =>
  spawnSync(program, args, {
    env: { ...process.env, ...env },
    stdio: ['inherit', 'inherit', quiet ? 'ignore' : 'inherit'],
    timeout: LONGEST_MILLISECONDS,
  }).status === 0
