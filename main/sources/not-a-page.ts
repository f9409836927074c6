import { PassingError, UserError } from '../../engine/errors.ts'

/** What came in a page's place is a download or an error page. Reading it in another way would not help. */
export class NotAPage extends UserError {
  constructor(
    message: string,
    /** The media type of a download, in lower case and without parameters. */
    readonly type?: string,
  ) {
    super(message)
  }
}

/** What the browser did not show may be a sitemap, a feed or an OPML file. */
export class MaybeListing extends NotAPage {}

export function otherContent(contentType: string): NotAPage {
  const type = contentType.split(';')[0].trim().toLowerCase()
  const Failure = /xml|^text\/plain/.test(type) ? MaybeListing : NotAPage
  return new Failure(`The address holds ${type}, not a web page.`, type)
}

/** The page leads on to a site that is down. */
export class DeadEnd extends PassingError {}
