import { cleanBlocks } from '../clean-html/blocks.ts'
import { type Language, pageLanguage } from '../clean-html/language.ts'
import type { CleanNode } from '../clean-html/tree.ts'
import { inputOf } from '../features/input.ts'
import { textContextOf } from '../features/main-text-features.ts'
import { type Survey, surveyPage } from '../features/survey.ts'
import { LEARNED, learnedScores } from '../methods/learned/learned.ts'
import { type Ranker, schemeFor } from '../methods/method.ts'
import { answersInRoles, rankRoles, roleScores } from '../methods/roles.ts'
import { mainTextOf } from '../model/model.ts'
import type { Page } from '../page/page.ts'
import { topsOf } from '../scheme/category-table.ts'
import { hasRole } from '../scheme/roles.ts'
import { segmentPage } from '../segment/segment.ts'
import { mainBlocks } from './main-text.ts'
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
  if (ranker.method !== LEARNED.name) {
    const { categories } = rankRoles(segmented, ranker)
    return categories.flatMap((role, block) => (role === 'content' && block !== title ? block : []))
  }
  const input = inputOf(survey)
  const inRoles = answersInRoles(ranker)
  const roles = inRoles ? learnedScores(input, ranker) : roleScores(segmented, ranker)
  const tops = topsOf(roles)
  // A scheme that says what the main text is has the last word on what is not.
  const decides = !inRoles && hasRole(schemeFor(ranker), 'content')
  const forest = mainTextOf(inRoles || decides ? ranker.model : (ranker.fallback ?? ranker.model))
  const chosen = mainBlocks(forest, input, roles, textContextOf(survey))
  const text = new Set(decides ? chosen.filter((block) => tops[block] === 'content') : chosen)
  const illustrates = (block: number): boolean => {
    if (!facts[block].picture || tops[block] !== 'content') return false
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
