import { PassingError, UserError } from '../../engine/errors.ts'

/** What came in a page's place is a download or an error page. Reading it in another way would not help. */
export class NotAPage extends UserError {}

/** What the browser did not show may be a sitemap, a feed or an OPML file. */
export class MaybeListing extends NotAPage {}

export function otherContent(type: string): NotAPage {
  const Failure = /xml|^text\/plain/.test(type) ? MaybeListing : NotAPage
  return new Failure(`The address holds ${type}, not a web page.`)
}

/** The page leads on to a site that is down. */
export class DeadEnd extends PassingError {}
