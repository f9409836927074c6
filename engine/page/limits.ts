import { UserError } from '../errors.ts'

/** What one page may cost. Each is several times what the largest real page that we measured needs. */
export const PAGE_LIMITS = {
  htmlBytes: 32 * 2 ** 20,
  resourceBytes: 256 * 2 ** 20,
  nodes: 300_000,
  /** Chromium's parser flattens whatever lies deeper, so paths would no longer agree with it. */
  depth: 512,
  seconds: 30,
} as const

export function tooManyNodes(): UserError {
  return new UserError(`The page has more than the limit of ${PAGE_LIMITS.nodes.toLocaleString('en')} nodes.`)
}

export function tooDeep(): UserError {
  return new UserError(`The page nests elements deeper than the limit of ${PAGE_LIMITS.depth} levels.`)
}

export class TooManyBytes extends UserError {
  constructor() {
    super(`The page's files are larger than the limit of ${PAGE_LIMITS.resourceBytes / 2 ** 20} MB.`)
  }
}

export const STILL_LOADING = `The page did not finish loading within the limit of ${PAGE_LIMITS.seconds} seconds.`
