/** A failure that the user can understand and mend. Its message is shown as it is, without a stack. */
export class UserError extends Error {
  override name = 'UserError'
}

/**
 * A failure that says nothing lasting about the page: a busy server, a lost network, a browser that died. The page is
 * tried again, and never recorded as failed for good. Any other failure of a page is lasting.
 */
export class PassingError extends UserError {
  constructor(
    message: string,
    /** The least seconds to wait before the next try. Infinity leaves it to the next run. */
    readonly retryAfter = 0,
  ) {
    super(message)
  }
}

/** A time limit passed. The machine or the site may have been busy, but one run does not wait that long twice. */
export class TimedOut extends PassingError {
  constructor(message: string) {
    super(message, Infinity)
  }
}

/** The site wants a log-in. Trying again does not help, but a later run may be logged in. */
export class LoginWall extends PassingError {
  constructor(cause = 'The site showed its log-in form in place of the page.') {
    super(`${cause} Log in with Browse and choose “Stay logged in”, or pass --cookies FILE.`, Infinity)
  }
}

/** This machine cannot work, for want of a browser or of room on the disk. The run stops, and no page is blamed. */
export class MachineError extends UserError {}

/** What an HTTP status of 400 or more means for a page. `retryAfter` is the header of that name. */
export function statusError(status: number, retryAfter = ''): UserError {
  const message = `The server answered with status ${status}.`
  if (status === 401) return new LoginWall(`${message} The page is behind a log-in.`)
  if (status < 500 && ![408, 425, 429].includes(status)) return new UserError(message)
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000
  return new PassingError(message, Math.max(seconds || 0, 0))
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Work that was cancelled has not failed. */
export function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError'
}
