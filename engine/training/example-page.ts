import { UserError } from '../errors.ts'
import { surveyPage } from '../features/survey.ts'
import type { RankSettings } from '../methods/settings.ts'
import { sum } from '../numbers.ts'
import { withoutLayout } from '../page/parse.ts'
import type { ByCategory } from '../scheme/categories.ts'
import { byCategory } from '../scheme/categories.ts'
import { isOwnScheme } from '../scheme/paper-names.ts'
import { namesOf, type Scheme } from '../scheme/scheme.ts'
import type { Block } from '../segment/blocks.ts'
import { segmentPage } from '../segment/segment.ts'
import { count } from '../wording.ts'
import { countOn, type Example, exampleOf, hasGold } from './example.ts'
import type { LabelledPage } from './labelled-page.ts'
import { readNote, unreadNotes } from './own-names.ts'

/** A labelled page, reduced to what training and evaluation need. */
export interface ExamplePage extends Omit<LabelledPage, 'page' | 'gold'> {
  /** The page as it is and then, if it has a layout, without it. */
  examples: Example[]
  blocks: Pick<Block, 'nodes' | 'text'>[]
}

export function examplePageOf(labelled: LabelledPage, scheme: Scheme, { words }: RankSettings): ExamplePage {
  const { page, gold, ...about } = labelled
  const surveys = (page.hasLayout ? [page, withoutLayout(page)] : [page]).map((each) =>
    surveyPage(segmentPage(each, scheme), words),
  )
  return {
    ...about,
    examples: surveys.map((survey) => exampleOf(labelled, survey, scheme)),
    // A copy of each text lets go of the page that it is a slice of.
    blocks: structuredClone(surveys[0].segmented.blocks.map(({ nodes, text }) => ({ nodes, text }))),
  }
}

export const hasBlockGold = ({ examples }: Pick<ExamplePage, 'examples'>): boolean => hasGold(examples[0])

export function labelledBlocks(pages: Pick<ExamplePage, 'examples'>[], scheme: Scheme): ByCategory<number> {
  const labelled = pages.filter(hasBlockGold)
  return byCategory(namesOf(scheme), (category) => sum(labelled.map(({ examples }) => countOn(examples[0], category))))
}

/** A model for one's own categories is better than none from the first label on. The shipped one is hard to beat. */
function fewestFor(scheme: Scheme, fromScratch: boolean): { blocks: number; sites: number } {
  if (isOwnScheme(scheme)) return { blocks: 1, sites: 1 }
  return fromScratch ? { blocks: 200, sites: 4 } : { blocks: 10, sites: 1 }
}

/** Refuses labels that are too few to learn from, and gives a note for each category that has none and on own columns. */
export function checkLabels(pages: ExamplePage[], scheme: Scheme, fromScratch: boolean): string[] {
  const blocks = labelledBlocks(pages, scheme)
  const total = sum(Object.values(blocks))
  const fewest = fewestFor(scheme, fromScratch)
  if (total < fewest.blocks) {
    const hint = pages.some(({ mainText }) => mainText) ? ' A main text alone does not tell the categories apart.' : ''
    throw new UserError(
      `Too few labels: ${count(total, 'block')} labelled, and ${fromScratch ? 'a model from scratch' : 'training'} needs at least ${fewest.blocks}.${hint}`,
    )
  }
  const sites = new Set(pages.map(({ site }) => site)).size
  if (sites < fewest.sites)
    throw new UserError(
      `Too few sites: the labels are from ${count(sites, 'site')}, and a model from scratch needs at least ${fewest.sites}.`,
    )
  const unlabelled = namesOf(scheme)
    .filter((category) => !blocks[category])
    .map((category) => `No block is labelled ${category}, so nothing is learned about it or measured of it.`)
  return [...unlabelled, readNote(pages) ?? [], unreadNotes(pages)].flat()
}
