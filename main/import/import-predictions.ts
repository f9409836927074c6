import { basename, resolve } from 'node:path'
import { type PredictedPage, placePredictions } from '../../engine/formats/predictions.ts'
import { checkOutsideName } from '../../engine/methods/outside/name.ts'
import { count } from '../../engine/wording.ts'
import { readingError } from '../sources/input-file.ts'
import { pageMatcher } from '../sources/page-names.ts'
import { readPredictionFile } from '../sources/prediction-file.ts'
import type { ImportResult, ImportRun } from './import-run.ts'

/** By page id. Entries that fit no page, or several, are listed. */
async function entriesIn(run: ImportRun, files: string[]): Promise<Map<string, PredictedPage[]>> {
  const { workspace } = run
  const pagesNamed = pageMatcher(workspace.pages())
  const byPage = new Map<string, PredictedPage[]>()
  for (const file of files) {
    run.signal.throwIfAborted()
    run.progress(file)
    const entries = await readPredictionFile(resolve(file), workspace.scheme).catch((error) => {
      run.problem('failed', file, readingError(error))
      return []
    })
    for (const entry of entries) {
      // A page may have been unfolded since the file was made.
      const [page, ...others] = pagesNamed({ ...entry, id: workspace.history.successorOf(entry.id ?? '') ?? entry.id })
      const what = `${basename(file)}, ${entry.source || entry.url || entry.id || 'a task without “url”'}`
      if (!page) run.problem('unresolved', what, 'The workspace does not have this page. Import the page first.')
      else if (others.length)
        run.problem('unresolved', what, `It fits ${others.length + 1} pages. Give the page’s id as “page”.`)
      else byPage.set(page.id, [...(byPage.get(page.id) ?? []), entry])
    }
  }
  return byPage
}

/** Stores what files predict under a name. A page's earlier predictions of that name are replaced. */
export async function importPredictions(run: ImportRun, files: string[], given: string): Promise<ImportResult> {
  const name = checkOutsideName(given)
  const { workspace, result } = run
  const { scheme, predictions } = workspace
  const stored = new Set<string>()
  result.predicted = 0
  try {
    for (const [id, entries] of await entriesIn(run, files)) {
      run.signal.throwIfAborted()
      const { title, source } = workspace.page(id)
      run.progress(title || source)
      const { outside, problems } = placePredictions(entries, await workspace.readPage(id), id, scheme)
      for (const problem of problems) run.problem('unresolved', title || source, problem)
      await predictions.write(name, id, outside, scheme)
      stored.add(id)
      result.predicted++
      run.found(id, false)
    }
  } catch (error) {
    if (!run.signal.aborted) throw error
    result.cancelled = true
  }
  await workspace.refresh()
  const others = workspace.pages().filter(({ id }) => !stored.has(id))
  const kept = others.filter(({ id }) => predictions.fileOf(name, id)).length
  if (stored.size && !predictions.methods.includes(name))
    run.problem('note', name, 'It gives no “category”, so it is not a method. Only its features and edges are kept.')
  if (stored.size && kept) run.problem('note', name, `An earlier import still speaks for ${count(kept, 'page')}.`)
  if (stored.size && others.length > kept)
    run.problem('note', name, `It has nothing for ${count(others.length - kept, 'page')} of the workspace.`)
  return result
}
