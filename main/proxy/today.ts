import type { Language } from '../../engine/clean-html/language.ts'
import { shortAddress } from '../../engine/webs/headline-wording.ts'
import { type EntryPoint, type PersonalWeb, resolveAddress } from '../../engine/webs/web.ts'
import { type HeadlineLog, type Logged, newSince, type Sighting, storyKey } from '../webs/headline-log.ts'
import { interestIn, isUnread, type Listing, type WebLink } from './listings.ts'
import { endsBy } from './patience.ts'
import { idOf } from './signed-links.ts'
import { entriesByInterest } from './views.ts'

export interface Headline {
  text: string
  url: string
  /** Relative to the first page. */
  href: string
  /** The entry points that list it, the one that `href` goes through first. */
  sites: { title: string; href: string }[]
  language?: Language
  firstSeen: number
  isNew: boolean
  read: boolean
}

/** Today's reading: the headlines of all entry points, by interest. */
export interface TodaysReading {
  time: number
  headlines: Headline[]
  sites: { title: string; href: string; loading: boolean; problem?: string; isDown: boolean }[]
}

interface Sources {
  web: PersonalWeb
  log: HeadlineLog
  listingsOf(entry: EntryPoint): Promise<Listing[]>
  hrefOf(entry: EntryPoint, link: WebLink): string
}

interface Listed {
  entry: EntryPoint
  listing: Listing
  link: WebLink
  text: string
  score: number
}

/** One slow site must not keep the others' headlines back. It goes on loading for the next look. */
const LONGEST_WAIT_MILLISECONDS = 6000
/** So that a list without a record still takes its turn. */
const LEAST_INTEREST = 0.1
/** Shorter words, such as "Letters", may head different stories. */
const SHORTEST_TELLING_HEADLINE = 25

export const LONGEST_SITE = 28

/** It stands under every headline, where a short address says more than the start of a slogan. */
export function shortTitle({ title, templates: [{ url = '' }] }: EntryPoint): string {
  const address = shortAddress(url) || title
  return title.length > LONGEST_SITE && address.length <= LONGEST_SITE ? address : title
}

async function unlessSlow<T>(work: Promise<T>): Promise<T | undefined> {
  return (await endsBy(work, Date.now() + LONGEST_WAIT_MILLISECONDS)) ? work : undefined
}

/** A list's interest is divided by each link's place in it, so that the lists mix and the best get more turns. */
function listedIn(web: PersonalWeb, entry: EntryPoint, listing: Listing): Listed[] {
  if (!listing.dynamic || listing.problem) return []
  return listing.links.flatMap((link, place) => {
    const text = link.context || link.text
    const element = resolveAddress(web, link.from)?.element
    const interest = Math.max(LEAST_INTEREST, element ? interestIn(element) : 0)
    return text ? { entry, listing, link, text, score: interest / (place + 1) } : []
  })
}

/** Groups the links to one story: those with one address, or with one headline in different lists. */
function byStory(listed: Listed[]): Listed[][] {
  const [byAddress, byWords] = [new Map<string, Listed[]>(), new Map<string, Listed[]>()]
  for (const one of listed) {
    const [key, words] = [
      storyKey(one.link.url),
      one.text
        .toLowerCase()
        .replace(/[\p{P}\s]+/gu, ' ')
        .trim(),
    ]
    const alike = words.length >= SHORTEST_TELLING_HEADLINE ? byWords.get(words) : undefined
    const story = byAddress.get(key) ?? (alike?.every(({ listing }) => listing !== one.listing) ? alike : [])
    story.push(one)
    byAddress.set(key, story)
    byWords.set(words, story)
  }
  return [...new Set(byAddress.values())]
}

function problemIn(listings: Listing[]): string | undefined {
  const failed = listings.find(({ problem }) => problem)
  if (failed) return isUnread(failed) ? failed.problem : `“${failed.name}” is not on the page today.`
  return listings.some(({ staleSince }) => staleSince) ? 'These headlines are from an earlier copy.' : undefined
}

async function noteListed(log: HeadlineLog, listed: Listed[], time: number): Promise<[Logged, Map<string, Sighting>]> {
  const known = new Map<string, Sighting>()
  const logged = await log.change(({ sightings }) => {
    for (const sighting of sightings) known.set(storyKey(sighting.url), sighting)
    for (const { link, entry } of listed) {
      if (known.has(storyKey(link.url))) continue
      const sighting = { url: link.url, entry: entry.templates[0].url ?? '', firstSeen: time }
      known.set(storyKey(link.url), sighting)
      sightings.push(sighting)
    }
  })
  return [logged, known]
}

/** For a refresh, so that a headline is first seen when it comes, and not when somebody looks. */
export async function noteHeadlines(
  log: HeadlineLog,
  web: PersonalWeb,
  entry: EntryPoint,
  listings: Listing[],
): Promise<void> {
  await noteListed(
    log,
    listings.flatMap((listing) => listedIn(web, entry, listing)),
    Date.now(),
  )
}

/** Notes when each headline was first seen. That is no visit and no reading. */
export async function todaysReading({ web, log, listingsOf, hrefOf }: Sources): Promise<TodaysReading> {
  const entries = entriesByInterest(web)
  const listings = await Promise.all(entries.map((entry) => unlessSlow(listingsOf(entry))))
  const listed = entries
    .flatMap((entry, at) => listings[at]?.flatMap((listing) => listedIn(web, entry, listing)) ?? [])
    .sort((a, b) => b.score - a.score)

  const time = Date.now()
  const [logged, known] = await noteListed(log, listed, time)
  const siteOf = (entry: EntryPoint): Headline['sites'][number] => ({ title: shortTitle(entry), href: idOf(entry) })
  const headlines = byStory(listed).map((story): Headline => {
    const [{ entry, link, listing, text }] = story
    const sightings = story.flatMap((one) => known.get(storyKey(one.link.url)) ?? [])
    const firstSeen = Math.min(...sightings.map((sighting) => sighting.firstSeen))
    const read = sightings.some((sighting) => sighting.read)
    return {
      text,
      url: link.url,
      href: hrefOf(entry, link),
      sites: [...new Set(story.map((one) => one.entry))].map(siteOf),
      language: listing.language,
      firstSeen,
      isNew: !read && firstSeen > newSince(logged, time),
      read,
    }
  })
  const sites = entries.map((entry, at) => ({
    ...siteOf(entry),
    loading: !listings[at],
    problem: problemIn(listings[at] ?? []),
    isDown: listings[at]?.some((listing) => isUnread(listing) || listing.staleSince) ?? false,
  }))
  return { time, headlines, sites }
}
