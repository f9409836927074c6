import { type Merged, mergeWeb } from '../../engine/webs/merge.ts'
import { templatesOf } from '../../engine/webs/web.ts'
import { readWeb } from './files.ts'
import type { WebStore } from './store.ts'

/** Adds an exported web to the store's, or updates what came from it before. A damaged one changes nothing. */
export async function importWeb(store: WebStore, path: string): Promise<Merged> {
  const other = await readWeb(path)
  return store.change('imported', async ({ web }) => {
    const untouched = new Set<number>()
    for (const { id } of templatesOf(web)) {
      const [latest] = await store.history.versions(id)
      if (latest?.reason === 'imported') untouched.add(id)
    }
    return mergeWeb(web, other, untouched)
  })
}
