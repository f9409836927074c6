import pLimit from 'p-limit'
import { pictureAddress } from '../../engine/clean-html/pictures.ts'
import { messageOf, UserError } from '../../engine/errors.ts'
import type { Device } from '../../engine/handheld/devices.ts'
import type { ReducedPage } from '../../engine/handheld/reduced-page.ts'
import { type Metadata, pageMetadata } from '../../engine/metadata/metadata.ts'
import type { EntryPoint, PersonalWeb } from '../../engine/webs/web.ts'
import { Visitor } from '../fetch/polite.ts'
import type { Reach } from '../fetch/reach.ts'
import { placePictures } from '../handheld/pictures.ts'
import { hashOf } from '../hash.ts'
import type { Library } from '../proxy/library.ts'
import { type Listing, listingsOfEntry, type ReadPage, type WebLink } from '../proxy/listings.ts'
import { entriesByInterest, type Setting, storyPage, titleOfListing } from '../proxy/views.ts'
import { resourceKey } from '../sources/addresses.ts'
import type { Task } from '../tasks/tasks.ts'
import { unlessCancelled } from '../tasks/unless-cancelled.ts'
import { type Contents, type LastIssue, mended } from './last-issue.ts'

export interface Story {
  /** The same for the same address, in every issue. */
  id: string
  title: string
  link: WebLink
  /** Undefined if its page could not be read, today or last time. */
  reduced?: ReducedPage
  /** What its page says of it. */
  metadata?: Pick<Metadata, 'authors' | 'date' | 'description'>
  pictures: { name: string; type: string; bytes: Uint8Array }[]
}

/** One entry point's part of an issue. */
export interface IssueSection {
  id: string
  entry: EntryPoint
  listings: Listing[]
  /** By address, in reading order. */
  stories: Map<string, Story>
  /** It gave nothing to read today, and its site is to blame. What an earlier export has of it should stay. */
  failed: boolean
}

/** All that a personal web gives at one time. */
export interface Issue {
  web: PersonalWeb
  time: Date
  sections: IssueSection[]
  problems: string[]
}

export interface IssueSource {
  web: PersonalWeb
  library: Library
  reachOf(entry: EntryPoint): Reach
}

export const STORIES_PER_LIST = 30

/** A name-based UUID (version 8, from SHA-256). */
export function stableId(...names: unknown[]): string {
  const hex = hashOf(JSON.stringify(names))
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5')
}

export function hasText({ listings, stories }: Contents): boolean {
  return listings.some(({ text }) => text) || [...stories.values()].some(({ reduced }) => reduced)
}

export function picturesOf({ stories }: IssueSection): Story['pictures'] {
  return [...stories.values()].flatMap(({ pictures }) => pictures)
}

interface GatherOptions {
  /** Without one, pictures keep their own addresses. */
  device?: Device
  last: LastIssue
  task?: Task
}

/** Reads one entry point and its stories, and takes what cannot be read from the last issue. */
class SectionGatherer {
  readonly problems: string[] = []
  private readonly id: string
  private readonly last: Contents | undefined
  private readonly reach: Reach
  private readonly visitor: Visitor

  constructor(
    private readonly source: IssueSource,
    private readonly entry: EntryPoint,
    private readonly options: GatherOptions,
  ) {
    this.id = stableId(source.web.id, entry.templates[0].id)
    this.last = options.last.get(this.id)
    this.reach = source.reachOf(entry)
    // The library remembers a failure, so another try would learn nothing.
    this.visitor = new Visitor({ retries: 0 }, options.task?.signal, this.reach)
  }

  /** `onShare` hears how much of it is done. */
  async gather(onShare: (share: number) => void): Promise<IssueSection> {
    const { id, entry, last } = this
    const listings = await this.listings()
    const stories: IssueSection['stories'] = new Map()
    for (const link of listings.flatMap(({ links }) => links)) {
      const title = link.context ?? (link.text || link.url)
      if (!stories.has(link.url))
        stories.set(link.url, { id: stableId(resourceKey(link.url)), title, link, pictures: [] })
    }
    let fetched = 0
    await pLimit(2).map(stories.values(), (story) => this.fetch(story).then(() => onShare(++fetched / stories.size)))
    const today = { id, entry, listings, stories }
    const gaveNothing = !hasText(today) && this.problems.length > 0
    if (!last || !hasText(last)) return { ...today, failed: gaveNothing && !last }
    return gaveNothing ? { ...today, ...last, failed: true } : { ...today, ...mended(today, last), failed: false }
  }

  private async read(url: string, discovered = false): ReturnType<ReadPage> {
    const copy = await this.visitor.visit({ address: url, discovered }, () => this.source.library.page(url, this.reach))
    if (copy.segmented.blocks.length === 0) throw new UserError('The page is empty.')
    if (!copy.staleSince) return copy
    // The library's old copy may be older than the last issue.
    if (this.last) throw new UserError('The site is not answering.')
    this.problems.push(`${url}: The site is not answering, so an earlier copy was used.`)
    return { ...copy, staleSince: undefined }
  }

  private async listings(): Promise<Listing[]> {
    const listings = await listingsOfEntry(this.source.web, this.entry, (url) => this.read(url))
    for (const listing of listings) {
      const { problem, links } = listing
      if (problem) this.problems.push([this.entry.title, titleOfListing(listing), problem].filter(Boolean).join(': '))
      // A guess has no place where nobody sees the warning that goes with it.
      listing.links = problem ? [] : links.slice(0, STORIES_PER_LIST)
    }
    return listings
  }

  private async fetch(story: Story): Promise<void> {
    const { web, library } = this.source
    const { device, task } = this.options
    task?.signal.throwIfAborted()
    const pictures: Setting['pictures'] = async (copy, nodes) => {
      const { page } = copy.segmented
      if (!device) {
        const sources = nodes.map((node) => [node, { src: pictureAddress(page, node) ?? '' }] as const)
        return new Map(sources.filter(([, { src }]) => src))
      }
      const scaled = await library.pictures(copy, nodes, this.reach, device)
      story.pictures.push(...scaled.values())
      return placePictures(scaled)
    }
    story.reduced = await storyPage(story.link, {
      web,
      read: async (url) => {
        const copy = await this.read(url, true)
        const { authors, date, description } = pageMetadata(copy.segmented)
        story.metadata ??= { authors, date, description }
        return copy
      },
      pictures,
      hrefOf: () => undefined,
    }).catch((error) => void this.problems.push(`${story.link.url}: ${messageOf(error)}`))
  }
}

/** Reads every entry point and its stories. */
export async function gatherIssue(source: IssueSource, options: GatherOptions): Promise<Issue> {
  const { web, library } = source
  const { task } = options
  const issue: Issue = { web, time: new Date(), sections: [], problems: [] }
  library.expire()
  for (const entry of entriesByInterest(web)) {
    task?.signal.throwIfAborted()
    const report = (share: number): void =>
      task?.report({ done: issue.sections.length + share, total: web.entryPoints.length, detail: entry.title })
    report(0)
    const gatherer = new SectionGatherer(source, entry, options)
    issue.sections.push(await unlessCancelled(gatherer.gather(report), task?.signal))
    issue.problems.push(...gatherer.problems)
  }
  return issue
}
