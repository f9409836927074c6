const report = (error: unknown): void => console.error(error)

/** For a process that serves for days: one stray failure is printed, and takes nothing else with it. */
export function outliveStrayErrors(): void {
  for (const stray of ['unhandledRejection', 'uncaughtException']) process.off(stray, report).on(stray, report)
}
