import { templateById } from '../web.ts'
import type { Recorded } from './visit.ts'

/** What forgetting takes away. */
export interface Losses {
  entryPoints: { id: number; title: string; url: string; templates: number }[]
  /** Templates that go from entry points which stay. */
  pages: { id: number; entry: string; url: string }[]
  visits: number
}

/** Tries `forget` on a copy of the records, so that what is announced is what will happen. */
export function lossesOf(before: Recorded, forget: (records: Recorded) => unknown): Losses {
  const after = structuredClone(before)
  forget(after)
  const losses: Losses = { entryPoints: [], pages: [], visits: before.visits.length - after.visits.length }
  for (const { title, templates } of before.web.entryPoints) {
    const gone = templates.filter(({ id }) => !templateById(after.web, id))
    const [{ id, url = '' }] = templates
    if (gone[0] === templates[0]) losses.entryPoints.push({ id, title, url, templates: gone.length })
    else losses.pages.push(...gone.map((hpt) => ({ id: hpt.id, entry: title, url: hpt.url ?? '' })))
  }
  return losses
}
