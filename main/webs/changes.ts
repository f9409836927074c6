import { mergeWeb } from '../../engine/webs/merge.ts'
import type { EntryPoint } from '../../engine/webs/web.ts'
import { readWeb } from './files.ts'
import type { WebStore } from './store.ts'

/** Adds an exported web to the store's, and returns the entry points that were new. A damaged one changes nothing. */
export async function importWeb(store: WebStore, path: string): Promise<EntryPoint[]> {
  const other = await readWeb(path)
  return store.change('imported', ({ web }) => mergeWeb(web, other))
}
