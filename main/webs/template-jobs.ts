import { deserialize, serialize } from 'node:v8'
import { deflateSync, inflateSync } from 'node:zlib'
import type { Ranker } from '../../engine/methods/rank.ts'
import type { Page } from '../../engine/page/page.ts'
import { bestLists } from '../../engine/webs/best-lists.ts'
import { type Choice, proposedChoices } from '../../engine/webs/choices.ts'
import { correspondence } from '../../engine/webs/correspond.ts'
import type { Address, Hpt } from '../../engine/webs/hpt.ts'
import type { Marks } from '../../engine/webs/mark.ts'
import { followRegion } from '../../engine/webs/record/follow.ts'
import { addPage, entryPageAt, updateIn } from '../../engine/webs/record/pages.ts'
import { Recorder, type WayReached } from '../../engine/webs/record/recorder.ts'
import type { UpdateOptions } from '../../engine/webs/record/update.ts'
import type { Recorded } from '../../engine/webs/record/visit.ts'
import type { MatchStatus } from '../../engine/webs/relocate/locate.ts'
import { type Retrieved, retrieve } from '../../engine/webs/retrieve.ts'
import { entryOf, type PersonalWeb } from '../../engine/webs/web.ts'
import { type CheckedDraft, checkDraft, templateIn } from './drafts.ts'
import type { DraftText } from './history.ts'
import { judgedBy, judgePage, type RankedPage, rankPage } from './judge.ts'

export interface Checked extends CheckedDraft {
  retrieved?: Retrieved[]
  /** The nodes of today's page, by element id. */
  nodes?: Map<number, number[]>
}

/** By the id of their run of recording. */
const recorders = new Map<string, Recorder>()

/** Jobs that alter the records, which they take first. */
export const EDITS = {
  update({ web }: Recorded, id: number, page: RankedPage, options: UpdateOptions): void {
    const { entry, hpt } = templateIn(web, id)
    updateIn(entry, hpt, judgedBy(page), options)
  },
  follow: ({ web }: Recorded, page: RankedPage, marks: Marks, seen: string, template?: number): Address =>
    followRegion(web, judgedBy(page), marks, seen, template),
  /** Makes a page that `offer` has packed an entry point, if it is none yet, and follows the list. */
  followOffered({ web }: Recorded, packed: Uint8Array, marks: Marks, seen: string): void {
    const judged = judgedBy(deserialize(inflateSync(packed)))
    const hpt = entryPageAt(web, judged.page.url) ?? addPage(web, judged).hpt
    followRegion(web, judged, marks, seen, hpt.id)
  },
  /** Returns the title of the entry point that the page was recorded under. */
  arrive(records: Recorded, run: string, page: RankedPage, way: WayReached, time: string): string | undefined {
    const recorder = recorders.get(run) ?? new Recorder()
    recorders.set(run, recorder)
    const hpt = recorder.arrive(records, { judged: judgedBy(page), way, time })
    return hpt && entryOf(records.web, hpt.id)?.title
  },
  leave: (records: Recorded, run: string, seconds: number): void => recorders.get(run)?.leave(records, seconds),
  endRun({ web }: Recorded, run: string): void {
    recorders.get(run)?.endSession(web)
    recorders.delete(run)
  },
}

export const JOBS = {
  rank: (page: Page, ranker: Ranker): RankedPage => rankPage(page, ranker),
  propose: (page: RankedPage): Choice[] => proposedChoices(judgedBy(page)),
  offer: (page: RankedPage): { lists: Choice[]; packed: Uint8Array } => ({
    lists: bestLists(judgedBy(page)),
    packed: deflateSync(serialize(page), { level: 1 }),
  }),
  statuses(hpt: Hpt, page: Page, ranker: Ranker): Record<Address, MatchStatus> {
    const retrieved = retrieve(hpt, page, judgePage(page, ranker))
    return Object.fromEntries(retrieved.map(({ id, status }) => [`${hpt.id}.${id}`, status]))
  },
  refresh: (run: string, page: RankedPage): void => recorders.get(run)?.refresh(judgedBy(page)),
  lose: (run: string): void => recorders.get(run)?.lose(),
  check(web: PersonalWeb, id: number, draft: DraftText, page?: RankedPage): Checked {
    const checked = checkDraft(web, id, draft)
    if (!checked.hpt || !page) return checked
    const judged = judgedBy(page)
    const retrieved = retrieve(checked.hpt, judged.page, judged)
    return { ...checked, retrieved, nodes: correspondence(checked.hpt, judged.page, retrieved) }
  },
}
