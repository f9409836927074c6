import { UserError } from '../errors.ts'
import { count } from '../wording.ts'

/** What one page may cost. Each is several times what the largest real page that we measured needs. */
export const PAGE_LIMITS = {
  htmlBytes: 32 * 2 ** 20,
  resourceBytes: 256 * 2 ** 20,
  nodes: 300_000,
  /** Chromium's parser flattens whatever lies deeper, so paths would no longer agree with it. */
  depth: 512,
  /** Characters in one text. Laying it out takes Chromium some hundred bytes for each. */
  textLength: 2_000_000,
  seconds: 30,
} as const

export function tooManyNodes(): UserError {
  return new UserError(`The page has more than the limit of ${PAGE_LIMITS.nodes.toLocaleString('en')} nodes.`)
}

export function tooDeep(): UserError {
  return new UserError(`The page nests elements deeper than the limit of ${PAGE_LIMITS.depth} levels.`)
}

export function tooMuchText(): UserError {
  const limit = PAGE_LIMITS.textLength.toLocaleString('en')
  return new UserError(`The page has a text longer than the limit of ${limit} characters.`)
}

export class TooManyBytes extends UserError {
  constructor() {
    super(`The page's files are larger than the limit of ${PAGE_LIMITS.resourceBytes / 2 ** 20} MB.`)
  }
}

export function stillLoading(seconds: number): string {
  return `The page did not finish loading within the limit of ${count(seconds, 'second')}.`
}
