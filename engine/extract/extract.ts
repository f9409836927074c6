import { cleanBlocks } from '../clean-html/blocks.ts'
import { type Language, pageLanguage } from '../clean-html/language.ts'
import type { CleanNode } from '../clean-html/tree.ts'
import { type Survey, surveyPage } from '../features/survey.ts'
import { learnedScores } from '../methods/learned/learned.ts'
import { topsOf } from '../methods/learned/propagate.ts'
import { prepareRanking, type Ranker } from '../methods/rank.ts'
import { inputOf } from '../model/margins.ts'
import type { Page } from '../page/page.ts'
import { segmentPage } from '../segment/segment.ts'
import { mainBlocks, textContextOf } from './main-text.ts'
import { plainText } from './plain-text.ts'

export interface MainContent {
  url: string
  title: string
  language: Language
  /** In reading order and without the title, as a script-free tree. */
  nodes: CleanNode[]
}

export interface ExtractedPage extends Pick<MainContent, 'url' | 'title'> {
  text: string
}

/** Further than this from any of the text, a picture does not belong to it. */
const PICTURE_REACH = 3

function contentBlocks(survey: Survey, ranker: Ranker): number[] {
  const { segmented, facts, title } = survey
  if (ranker.method !== 'learned') {
    const { categories } = prepareRanking(segmented, ranker).rank()
    return categories.flatMap((category, block) => (category === 'content' && block !== title ? block : []))
  }
  const input = inputOf(survey)
  const scores = learnedScores(ranker.model, input, ranker.settings)
  const text = new Set(mainBlocks(ranker.model.mainText, input.table, scores, textContextOf(survey)))
  const tops = topsOf(scores)
  const illustrates = (block: number): boolean => {
    if (!facts[block].picture || tops[block] !== 0) return false
    for (let near = block - PICTURE_REACH; near <= block + PICTURE_REACH; near++) if (text.has(near)) return true
    return false
  }
  return [...facts.keys()].filter((block) => text.has(block) || illustrates(block))
}

export function mainContent(page: Page, ranker: Ranker): MainContent {
  const segmented = segmentPage(page)
  const survey = surveyPage(segmented, ranker.settings.words)
  return {
    url: page.url,
    title: segmented.blocks[survey.title]?.text ?? page.title,
    language: pageLanguage(page),
    nodes: cleanBlocks(segmented, contentBlocks(survey, ranker)),
  }
}

/** A page's title and main text. */
export function extractPage(page: Page, ranker: Ranker): ExtractedPage {
  const { url, title, nodes } = mainContent(page, ranker)
  return { url, title, text: plainText(nodes) }
}
