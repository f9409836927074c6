import { LoginWall, PassingError, statusError, UserError } from '../../engine/errors.ts'
import type { Page } from '../../engine/page/page.ts'
import { DeadEnd, NotAPage, otherContent } from '../sources/not-a-page.ts'
import { isHtmlType, refuseBinary, SIGNATURE_BYTES } from '../sources/text.ts'
import { arrival } from './in-page/arrival.ts'
import type { Measurement } from './in-page/measure.ts'
import { measureExpression, toPage } from './read-page.ts'
import type { FrameWorld } from './world.ts'

export function refuseEmpty(page: Page): Page {
  if (page.nodes.some(({ leaf }) => leaf)) return page
  throw new UserError('The page is empty: it shows no text, picture or control.')
}

/** Throws if a live tab has ended on an error page, a download or an empty page, however it was led there. */
export async function checkPage(world: FrameWorld): Promise<void> {
  const { status, type, start, hasText } = await world.call(arrival, SIGNATURE_BYTES)
  if (status >= 400) {
    const error = statusError(status)
    if (error instanceof LoginWall) throw error
    throw error instanceof PassingError ? new DeadEnd(error.message) : new NotAPage(error.message)
  }
  const { unreachableUrl } = (await world.session.send('Page.getFrameTree')).frameTree.frame
  if (unreachableUrl) {
    throw new DeadEnd(`The page leads to ${URL.parse(unreachableUrl)?.host}, which could not be reached.`)
  }
  if (!isHtmlType(type)) throw otherContent(type)
  refuseBinary(start)
  if (hasText) return
  await world.revealClosedRoots()
  refuseEmpty(toPage(await world.read<Measurement>(`${measureExpression(true)}.measurement`), ''))
}
