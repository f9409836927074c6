import { UserError } from '../errors.ts'
import { surveyPage } from '../features/survey.ts'
import { paperGraphs, rankByPaper } from '../methods/paper/paper.ts'
import type { RankSettings } from '../methods/settings.ts'
import { withoutLayout } from '../page/parse.ts'
import { type ByCategory, CATEGORIES } from '../scheme/categories.ts'
import type { Block } from '../segment/blocks.ts'
import { segmentPage } from '../segment/segment.ts'
import { type Example, exampleOf } from '../training/example.ts'
import type { LabelledPage } from '../training/labelled-page.ts'
import { recordOf } from '../training/train.ts'
import { count } from '../wording.ts'

/** A labelled page, reduced to what training and evaluation need. */
export interface Study extends Omit<LabelledPage, 'page' | 'gold'> {
  /** What it was read with, and is to be ranked with. */
  settings: RankSettings
  /** The page as it is and then, if it has a layout, without it. */
  examples: Example[]
  blocks: Pick<Block, 'nodes' | 'text'>[]
  /** What method `paper` says of each block, as places in `CATEGORIES`, if that was asked for. */
  paper?: Uint8Array
}

export function studyOf(labelled: LabelledPage, withPaper: boolean, settings: RankSettings): Study {
  const { page, gold, ...about } = labelled
  const surveys = (page.hasLayout ? [page, withoutLayout(page)] : [page]).map((each) =>
    surveyPage(segmentPage(each), settings.words),
  )
  const [{ segmented }] = surveys
  const paper = withPaper && gold.length ? rankByPaper(paperGraphs(segmented, settings).graphs, settings) : undefined
  return {
    ...about,
    settings,
    examples: surveys.map((survey) => exampleOf(labelled, survey)),
    // A copy of each text lets go of the page that it is a slice of.
    blocks: structuredClone(segmented.blocks.map(({ nodes, text }) => ({ nodes, text }))),
    paper: paper && Uint8Array.from(paper.categories, (category) => CATEGORIES.indexOf(category)),
  }
}

export const examplesOf = (studies: Study[]): Example[] => studies.flatMap(({ examples }) => examples)

const FEWEST_BLOCKS = 10
const FEWEST_FROM_SCRATCH = { blocks: 200, sites: 4 }

/** Refuses labels that are too few to learn from, and gives a note for each category that has none. */
export function checkLabels(studies: Study[], fromScratch: boolean): string[] {
  const blocks: ByCategory<number> = recordOf(examplesOf(studies), 0).blocks
  const total = Object.values(blocks).reduce((sum, own) => sum + own)
  const fewest = fromScratch ? FEWEST_FROM_SCRATCH.blocks : FEWEST_BLOCKS
  if (total < fewest) {
    const hint = studies.some(({ mainText }) => mainText)
      ? ' A main text alone does not tell the categories apart.'
      : ''
    throw new UserError(
      `Too few labels: ${count(total, 'block')} labelled, and ${fromScratch ? 'a model from scratch' : 'training'} needs at least ${fewest}.${hint}`,
    )
  }
  const sites = new Set(studies.map(({ site }) => site)).size
  if (fromScratch && sites < FEWEST_FROM_SCRATCH.sites)
    throw new UserError(
      `Too few sites: the labels are from ${count(sites, 'site')}, and a model from scratch needs at least ${FEWEST_FROM_SCRATCH.sites}.`,
    )
  return CATEGORIES.filter((category) => !blocks[category]).map(
    (category) => `No block is labelled ${category}, so nothing is learned about it or measured of it.`,
  )
}
