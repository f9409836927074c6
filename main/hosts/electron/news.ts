/** The variable in which the launcher gives Electron its `Orders`. The desktop app has no launcher. */
export const ORDERS = 'PAGEWALK_LAUNCHER'

export interface Orders {
  /** What precedes each piece of news in the error output, where text from pages may stand too. */
  mark: string
  /** Whether to make a trial capture before it is ready. */
  trial: boolean
}

/** Our code runs; the window has made its first call; the trial, if any, has passed. */
export type Step = 'loaded' | 'called' | 'ready'

/** Electron does not work; the workspace cannot be opened in any host; another process holds the profile. */
export type Trouble = 'failed' | 'refused' | 'locked'

/** What Electron tells its launcher. */
export type News = { kind: Step | 'closed' | 'handed-over' } | { kind: Trouble; reason: string }
