import { PassingError, UserError } from '../../engine/errors.ts'

/** What came in a page's place is a download or an error page. Reading it in another way would not help. */
export class NotAPage extends UserError {}

/** The page leads on to a site that is down. */
export class DeadEnd extends PassingError {}
