import { MachineError, messageOf, PassingError, UserError } from '../../engine/errors.ts'
import type { Page, Snapshot } from '../../engine/page/page.ts'
import { count } from '../../engine/wording.ts'
import { type Candidate, Frontier } from '../discover/frontier.ts'
import { linksToFollow } from '../discover/links.ts'
import { siteOf } from '../discover/shapes.ts'
import { reachFrom } from '../fetch/private-hosts.ts'
import { resourceKey, webAddress } from '../sources/addresses.ts'
import type { Destination, SourceName } from '../sources/saved-page.ts'
import type { ImportJournal } from './import-journal.ts'
import type { ImportRun } from './import-run.ts'

/** Pages that are built like an earlier one wait in memory, in case nothing better turns up. */
const MOST_HELD_BACK = 20
/** Ends a site of broken links and duplicates. */
const VISITS = { perPage: 3, spare: 50 }

const MOST_PAGES = 10_000

export function checkFollow(pages: number | undefined): void {
  if (pages !== undefined && pages > MOST_PAGES)
    throw new UserError(`Following links collects no more than the limit of ${count(MOST_PAGES, 'page')}.`)
}

/** A cancel does not wait for a slow site. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason)
    signal.addEventListener('abort', abort)
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}

export interface FollowSteps {
  capture(page: Candidate): Promise<Snapshot>
  /** Gives the page's id. */
  keep(page: Candidate, snapshot: Snapshot): Promise<string>
  /** Hears of a given address that is no page. */
  failed(page: Candidate, failure: unknown): Promise<void>
}

/** Collects pages by following links, one at a time, since each page decides which is best to visit next. */
export class Follower {
  private readonly frontier = new Frontier()
  private readonly given: Candidate[] = []
  private readonly sites = new Set<string>()
  private readonly heldBack: [Candidate, Snapshot][] = []
  /** Ids, with those of an earlier run of the same import. */
  private readonly collected: Set<string>

  constructor(
    private readonly run: ImportRun,
    private readonly journal: ImportJournal,
    private readonly most: number,
    private readonly steps: FollowSteps,
  ) {
    this.collected = new Set(journal.pages().filter((id) => webAddress(run.workspace.store.records.get(id)?.source)))
    run.result.resumed += this.collected.size
  }

  /** An address that the user gave is always visited. Those of a sitemap or feed are there to choose from. */
  start(page: SourceName & Destination): void {
    const candidate = { ...page, alikeInARow: 0 }
    this.sites.add(siteOf(page.address))
    if (page.discovered) this.frontier.offer(candidate)
    else if (this.frontier.meet(resourceKey(page.address))) this.given.push(candidate)
  }

  async visitGiven(): Promise<void> {
    for (const candidate of this.given.splice(0)) await this.visit(candidate)
  }

  async collect(): Promise<void> {
    const { run, most, collected } = this
    if (this.sites.size === 0)
      return run.problem('note', 'Following links', 'It needs an address, a sitemap or a feed to start from.')
    let visits = VISITS.perPage * most + VISITS.spare
    while (collected.size < most && visits-- > 0) {
      const next = this.frontier.take()
      if (!next) break
      await this.visit(next)
    }
    for (const [page, snapshot] of this.heldBack)
      if (collected.size < most) collected.add(await this.steps.keep(page, snapshot))
    if (collected.size === 0 || collected.size >= most) return
    const why = visits < 0 ? 'Most links led to no new page' : 'No more links were worth following'
    run.problem('note', 'Following links', `${why}, so it ended at ${count(collected.size, 'page')}.`)
  }

  private async visit(candidate: Candidate): Promise<void> {
    const { run, frontier, most } = this
    run.signal.throwIfAborted()
    run.progress(candidate.source, { done: Math.min(this.collected.size, most), total: most })
    const earlier = this.journal.pageOf(candidate)
    if (earlier) return void (await this.learnFrom(candidate, await run.workspace.readPage(earlier)))
    const snapshot = await this.capture(candidate)
    if (!snapshot) return void frontier.visited(candidate.address)
    const { url } = snapshot.page
    if (candidate.discovered && !this.sites.has(siteOf(url))) {
      frontier.visited(candidate.address)
      return run.problem('note', candidate.source, 'It leads out of the site, and was left out.')
    }
    const isAlike = await this.learnFrom(candidate, snapshot.page)
    if (isAlike && candidate.discovered && this.heldBack.length < Math.min(this.most, MOST_HELD_BACK))
      this.heldBack.push([candidate, snapshot])
    else this.collected.add(await this.steps.keep(candidate, snapshot))
  }

  /** A link that is broken or closed to robots is no failure of the import. A site that is down is one. */
  private async capture(candidate: Candidate): Promise<Snapshot | undefined> {
    try {
      return await unlessAborted(this.steps.capture(candidate), this.run.signal)
    } catch (error) {
      if (error instanceof MachineError || this.run.signal.aborted) throw error
      if (!candidate.discovered) await this.steps.failed(candidate, error)
      else this.run.problem(error instanceof PassingError ? 'failed' : 'note', candidate.source, messageOf(error))
    }
  }

  /** Offers the page's links, and tells whether it is built like an earlier page. */
  private async learnFrom(candidate: Candidate, page: Page): Promise<boolean> {
    const { frontier, sites } = this
    const isAlike = frontier.visited(candidate.address, page)
    frontier.meet(resourceKey(page.url))
    sites.add(siteOf(page.url))
    const reach = await reachFrom(page.url, await reachFrom(candidate.address, candidate.reach))
    const alikeInARow = isAlike ? candidate.alikeInARow + 1 : 0
    for (const address of linksToFollow(page))
      if (sites.has(siteOf(address))) frontier.offer({ source: address, address, discovered: true, reach, alikeInARow })
    return isAlike
  }
}
