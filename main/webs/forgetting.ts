import { UserError } from '../../engine/errors.ts'
import { siteOf } from '../../engine/page/site.ts'
import { forgetEntry, forgetSite, forgetVisits } from '../../engine/webs/record/forget.ts'
import { type Losses, lossesOf } from '../../engine/webs/record/losses.ts'
import type { Recorded } from '../../engine/webs/record/visit.ts'
import { templatesOf } from '../../engine/webs/web.ts'
import { typedAddress } from '../sources/addresses.ts'
import { headlineLogOf, storyKey } from './headline-log.ts'
import type { WebStore } from './store.ts'

/** A site, by any address of it as people type it; an entry point, by its id; or one visit. */
export type Forgotten = { site: string } | { entry: number } | { visit: string }

/** A site includes its subdomains and ports. */
function siteNamed(typed: string): string {
  const site = siteOf(typedAddress(typed.trim()) ?? '')
  if (!site) throw new UserError(`“${typed}” is not a site. Name one such as example.org.`)
  return site
}

function forgetter(what: Forgotten): (records: Recorded) => Set<number> {
  if ('visit' in what) return (records) => forgetVisits(records, ({ id }) => id === what.visit)
  if ('entry' in what) return (records) => forgetEntry(records, what.entry)
  const site = siteNamed(what.site)
  return (records) => forgetSite(records, (url) => siteOf(url) === site)
}

export async function lossesIn(store: WebStore, what: Forgotten): Promise<Losses> {
  return lossesOf({ web: await store.read(), visits: await store.visits() }, forgetter(what))
}

/** Returns whether there was anything to forget. */
export async function forgetIn(store: WebStore, what: Forgotten): Promise<boolean> {
  const forget = forgetter(what)
  const visit = 'visit' in what ? (await store.visits()).find(({ id }) => id === what.visit) : undefined
  const any = await store.change('recorded', (records) => {
    const templates = templatesOf(records.web).length
    records.purged = forget(records)
    return records.purged.size > 0 || templatesOf(records.web).length < templates
  })
  const site = 'site' in what ? siteNamed(what.site) : undefined
  await headlineLogOf(store).change((logged) => {
    logged.sightings = logged.sightings.filter(({ url }) => !site || siteOf(url) !== site)
    for (const sighting of logged.sightings)
      if (visit && storyKey(sighting.url) === storyKey(visit.url)) delete sighting.read
  })
  return any
}
