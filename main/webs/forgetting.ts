import { UserError } from '../../engine/errors.ts'
import { siteOf } from '../../engine/page/site.ts'
import { forgetEntry, forgetSite, forgetVisits } from '../../engine/webs/record/forget.ts'
import { type Losses, lossesOf } from '../../engine/webs/record/losses.ts'
import type { Recorded } from '../../engine/webs/record/visit.ts'
import { templatesOf } from '../../engine/webs/web.ts'
import { typedAddress } from '../sources/addresses.ts'
import type { WebStore } from './store.ts'

/** A site, by any address of it as people type it; an entry point, by its id; or one visit. */
export type Forgotten = { site: string } | { entry: number } | { visit: string }

function forgetter(what: Forgotten): (records: Recorded) => Set<number> {
  if ('visit' in what) return (records) => forgetVisits(records, ({ id }) => id === what.visit)
  if ('entry' in what) return (records) => forgetEntry(records, what.entry)
  // A site includes its subdomains and ports.
  const site = siteOf(typedAddress(what.site.trim()) ?? '')
  if (!site) throw new UserError(`“${what.site}” is not a site. Name one such as example.org.`)
  return (records) => forgetSite(records, (url) => siteOf(url) === site)
}

export async function lossesIn(store: WebStore, what: Forgotten): Promise<Losses> {
  return lossesOf({ web: await store.read(), visits: await store.visits() }, forgetter(what))
}

/** Returns whether there was anything to forget. */
export function forgetIn(store: WebStore, what: Forgotten): Promise<boolean> {
  const forget = forgetter(what)
  return store.change('recorded', (records) => {
    const templates = templatesOf(records.web).length
    records.purged = forget(records)
    return records.purged.size > 0 || templatesOf(records.web).length < templates
  })
}
