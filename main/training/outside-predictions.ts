import { UserError } from '../../engine/errors.ts'
import { type PredictedPage, placePredictions } from '../../engine/formats/predictions.ts'
import type { OutsidePage } from '../../engine/page/outside.ts'
import type { Scheme } from '../../engine/scheme/scheme.ts'
import type { LabelledPage } from '../../engine/training/labelled-page.ts'
import { count } from '../../engine/wording.ts'
import { readingError } from '../sources/input-file.ts'
import { ofOnePage, pageMatcher } from '../sources/page-names.ts'
import { readPredictionFile } from '../sources/prediction-file.ts'
import type { Workspace } from '../workspace/workspace.ts'

/** The outside predictions of one evaluation: those that its workspaces keep, and files by name. */
export interface OutsidePredictions {
  /** By name, of those that have the page. */
  on(labelled: LabelledPage): Promise<Map<string, OutsidePage>>
  /** Once all pages are read: what the predictions lack. A file that fits no page is refused. */
  notes(): string[]
}

const LISTED = 5

const listed = (items: string[], separator: string): string =>
  [...items.slice(0, LISTED), ...(items.length > LISTED ? [`and ${items.length - LISTED} more`] : [])].join(separator)

export async function openOutsidePredictions(
  files: ReadonlyMap<string, string>,
  workspaces: Workspace[],
  scheme: Scheme,
): Promise<OutsidePredictions> {
  const matchers = new Map<string, ReturnType<typeof pageMatcher<PredictedPage>>>()
  for (const [name, file] of files) {
    const entries = await readPredictionFile(file, scheme).catch((error) => {
      throw new UserError(`${file}: ${readingError(error)}`)
    })
    matchers.set(name, pageMatcher(entries))
  }
  const names = [...new Set([...files.keys(), ...workspaces.flatMap(({ predictions }) => predictions.methods)])]
  const reports = names.map((name) => ({ name, found: 0, lacking: [] as string[], problems: [] as string[] }))

  async function find(report: (typeof reports)[number], labelled: LabelledPage): Promise<OutsidePage | undefined> {
    const { id, name, page, set } = labelled
    const workspace = workspaces.find(({ folder }) => folder === set)
    const matcher = matchers.get(report.name)
    if (!matcher) return workspace?.predictions.read(report.name, id, scheme)
    const fitting = matcher({ id, source: workspace?.page(id).source ?? name, url: page.url })
    const entries = ofOnePage(fitting, { id, source: name }, `${files.get(report.name)}`)
    if (!entries.length) return undefined
    const { outside, problems } = placePredictions(entries, page, id, scheme)
    if (outside.blocks.length && outside.blocks.every(({ category }) => category === undefined))
      problems.push('No block has a “category”.')
    report.problems.push(...problems.map((problem) => `${name}: ${problem}`))
    return outside
  }

  return {
    async on(labelled) {
      const all = new Map<string, OutsidePage>()
      for (const report of labelled.gold.length ? reports : []) {
        const outside = await find(report, labelled)
        if (!outside) report.lacking.push(labelled.name)
        else {
          report.found++
          all.set(report.name, outside)
        }
      }
      return all
    },
    notes: () =>
      reports.flatMap(({ name, found, lacking, problems }) => {
        if (!found && files.has(name))
          throw new UserError(
            `${files.get(name)} names none of the pages that have labelled blocks, by source or by url.`,
          )
        if (!found) return [`${name} has no predictions for any labelled page, and is not scored.`]
        const missed = `${name} has no predictions for ${count(lacking.length, 'page')}, whose labels count as missed: ${listed(lacking.sort(), ', ')}.`
        return [
          ...(lacking.length ? [missed] : []),
          ...(problems.length ? [`Not all of ${name} finds a place. ${listed(problems.sort(), ' ')}`] : []),
        ]
      }),
  }
}
