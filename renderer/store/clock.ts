/** Time, for the objects that tests drive. */
export interface Clock {
  now(): number
  /** Returns the function that calls it off. */
  after(milliseconds: number, act: () => void): () => void
}

export const clock: Clock = {
  now: () => Date.now(),
  after(milliseconds, act) {
    const timer = setTimeout(act, milliseconds)
    return () => clearTimeout(timer)
  },
}

/** The usual time within which two clicks are a double click. */
export const GLANCE_MILLISECONDS = 500

export const RETRY_MILLISECONDS = 5000
