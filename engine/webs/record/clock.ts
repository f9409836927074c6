/** Someone who has not moved, scrolled or typed for this long has stopped reading. */
const IDLE_SECONDS = 30

/** Counts the time on a page, less idle time. Times are in milliseconds. */
export class ActiveClock {
  private counted = 0
  private lastActive: number | undefined

  /** The person did something. */
  tick(now: number): void {
    this.pause(now)
    this.lastActive = now
  }

  /** The page went out of sight. */
  pause(now: number): void {
    if (this.lastActive !== undefined) this.counted += Math.min(now - this.lastActive, IDLE_SECONDS * 1000)
    this.lastActive = undefined
  }

  /** Returns the seconds so far, and starts anew. */
  lap(now: number): number {
    this.tick(now)
    const seconds = this.counted / 1000
    this.counted = 0
    return seconds
  }
}
