import { UserError } from '../../engine/errors.ts'
import type { PageName } from '../../engine/formats/predictions.ts'
import { allNames, hasNames, namesIn, ownPartOf } from '../../engine/page/own-data.ts'
import type { Page } from '../../engine/page/page.ts'
import { parsePage } from '../../engine/page/parse.ts'
import { pathFinder } from '../../engine/page/paths.ts'
import type { Scheme } from '../../engine/scheme/scheme.ts'
import { readingError } from './input-file.ts'
import { ofOnePage, pageMatcher } from './page-names.ts'
import { readPredictionFile } from './prediction-file.ts'

/** Gives the page with what a file has for it, or as it is if the file does not name it. */
export type OwnSupplier = (page: Page, name: Omit<PageName, 'url'>) => Page

/** A file of one's own columns and edge terms. Its predictions, if any, are passed over. */
export async function readOwnFile(file: string, scheme: Scheme): Promise<OwnSupplier> {
  const entries = await readPredictionFile(file, scheme).catch((error) => {
    throw new UserError(`${file}: ${readingError(error)}`)
  })
  // Columns and edges are given by path, so their names can be read without their page.
  const blank = parsePage('')
  const names = allNames(entries.map((entry) => namesIn(entry.on(blank, false))))
  if (!hasNames(names)) throw new UserError(`${file} has no “features”, no “edges” and no extra column of numbers.`)
  const entriesFor = pageMatcher(entries)
  return (page, name) => {
    const parts = ofOnePage(entriesFor({ ...name, url: page.url }), name, file).map((entry) =>
      ownPartOf(entry.on(page, false)),
    )
    if (!parts.length) return page
    const paths = parts.flatMap(({ blocks, edges }) => [...blocks, ...edges].flatMap((each) => each.paths))
    const find = pathFinder(page)
    if (paths.length && paths.every((path) => find(path) === undefined))
      throw new UserError(`No path in ${file} leads to a node of ${name.source ?? page.url}.`)
    return {
      ...page,
      own: { names: allNames([page.own?.names ?? {}, names]), parts: [...(page.own?.parts ?? []), ...parts] },
    }
  }
}
