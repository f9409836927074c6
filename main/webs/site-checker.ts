import { messageOf } from '../../engine/errors.ts'
import type { Ranker } from '../../engine/methods/rank.ts'
import type { Page } from '../../engine/page/page.ts'
import { type Address, destinationsOf, type Hpt } from '../../engine/webs/hpt.ts'
import type { MatchStatus } from '../../engine/webs/relocate/locate.ts'
import { templatesOf } from '../../engine/webs/web.ts'
import { count } from '../../engine/wording.ts'
import { Visitor } from '../fetch/polite.ts'
import type { Task } from '../tasks/tasks.ts'
import { unlessCancelled } from '../tasks/unless-cancelled.ts'
import { inWorker } from './in-worker.ts'
import type { WebStore } from './store.ts'

export interface SiteCheck {
  statuses: Record<Address, MatchStatus>
  /** Why a page could not be read, by template id. */
  errors: Record<number, string>
}

interface SiteCheckerOptions {
  store: WebStore
  load(address: string): Promise<Page>
  ranker(): Promise<Ranker>
  onChange(found: SiteCheck): void
}

function summaryOf({ statuses, errors }: SiteCheck): string {
  const missing = Object.values(statuses).filter((status) => status === 'missing').length
  const unread = Object.keys(errors).length
  const faults = [
    missing && `${count(missing, 'destination')} missing`,
    unread && `${count(unread, 'page')} not reached`,
  ]
  return missing || unread ? `${faults.filter(Boolean).join(', ')}.` : 'Every destination was found.'
}

/** Looks for every destination on today's pages. What it finds is told page by page, and outlasts a window. */
export class SiteChecker {
  found: SiteCheck = { statuses: {}, errors: {} }

  constructor(private readonly options: SiteCheckerOptions) {}

  clear(): void {
    this.found = { statuses: {}, errors: {} }
    this.options.onChange(this.found)
  }

  async check({ signal, report }: Task): Promise<{ summary: string }> {
    const { store, onChange } = this.options
    const templates = templatesOf(await store.read()).filter((hpt) => !hpt.shared && destinationsOf(hpt).length)
    // Someone is waiting, and can try again.
    const visitor = new Visitor({ retries: 0 }, signal)
    this.clear()
    for (const [done, hpt] of templates.entries()) {
      signal.throwIfAborted()
      report({ done, total: templates.length })
      // What was forgotten meanwhile is not visited, and its id may be another template's by now.
      const isInWeb = async (): Promise<boolean> =>
        templatesOf(await store.read()).some(({ id, url }) => id === hpt.id && url === hpt.url)
      if (!(await isInWeb())) continue
      const result = await unlessCancelled(this.statusesOf(hpt, visitor).catch(messageOf), signal)
      if (!(await isInWeb())) continue
      if (typeof result === 'string') this.found.errors[hpt.id] = result
      else Object.assign(this.found.statuses, result)
      onChange(this.found)
    }
    return { summary: summaryOf(this.found) }
  }

  private async statusesOf(hpt: Hpt, visitor: Visitor): Promise<SiteCheck['statuses']> {
    const { load, ranker } = this.options
    const address = hpt.url ?? ''
    return inWorker('statuses', hpt, await visitor.visit({ address }, () => load(address)), await ranker())
  }
}
