import { LoginWall, PassingError, statusError, UserError } from '../../engine/errors.ts'
import type { Page } from '../../engine/page/page.ts'
import { siteOf } from '../../engine/page/site.ts'
import type { Rendering } from './render.ts'

/** The site has removed the page for good, which no old copy should hide. */
export class Gone extends UserError {}

/** What a status other than 200 means for a page. */
export function failureOf(status: number, url: string): UserError {
  const { host } = new URL(url)
  if (status === 401) return statusError(status)
  if (status === 410) return new Gone(`${host} has removed this page.`)
  const Failure = statusError(status) instanceof PassingError ? PassingError : UserError
  return new Failure(`${host} answered with status ${status}.`)
}

/** A page that cannot be had, as a reader is told of it. */
export function outageOf(error: UserError): { status: number; title: string; lines: string[]; mayPass: boolean } {
  if (error instanceof Gone) return { status: 410, title: 'This page is gone', lines: [error.message], mayPass: false }
  if (!(error instanceof PassingError) || error instanceof LoginWall)
    return { status: 502, title: 'This page cannot be shown', lines: [error.message], mayPass: true }
  const advice = 'It may be down or busy, and there is no earlier copy of this page. Try again in a little while.'
  return { status: 502, title: 'The site is not answering', lines: [advice, error.message], mayPass: true }
}

const linksOn = ({ nodes }: Page): number => nodes.filter(({ tag, attrs }) => tag === 'a' && attrs.href).length

/**
 * Whether a page lacks links because a script or its data has newly failed. Other sites' advertisements and counters
 * fail all the time, so they are blamed only for a large loss.
 */
export function lostItsData(
  now: Pick<Rendering, 'page' | 'failed'>,
  good: Pick<Rendering, 'page' | 'failed'>,
): boolean {
  const newly = now.failed.filter((address) => !good.failed.includes(address))
  const isOwn = newly.some((address) => siteOf(address) === siteOf(now.page.url))
  return newly.length > 0 && linksOn(now.page) < linksOn(good.page) * (isOwn ? 1 : 0.8)
}
