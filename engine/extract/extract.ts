import { cleanBlocks } from '../clean-html/blocks.ts'
import { type Language, pageLanguage } from '../clean-html/language.ts'
import type { CleanNode } from '../clean-html/tree.ts'
import { inputOf, type PageInput } from '../features/input.ts'
import { type Survey, surveyPage } from '../features/survey.ts'
import { type Metadata, pageMetadata } from '../metadata/metadata.ts'
import { type Ranker, schemeFor } from '../methods/method.ts'
import { methodNamed } from '../methods/rank.ts'
import { answersInRoles, rankRoles } from '../methods/roles.ts'
import { mainTextOf } from '../model/model.ts'
import type { Page } from '../page/page.ts'
import { wordsOf } from '../page/words.ts'
import type { Category } from '../scheme/categories.ts'
import { type CategoryTable, fromColumns, topsOf } from '../scheme/category-table.ts'
import { ROLES, type Role } from '../scheme/paper-scheme.ts'
import { hasRole } from '../scheme/roles.ts'
import { segmentPage } from '../segment/segment.ts'
import { withFoldTitles } from './fold-titles.ts'
import { mainBlocks } from './main-text.ts'
import { type Outline, outlineOf } from './outline.ts'
import { plainText } from './plain-text.ts'

export interface MainContent {
  url: string
  title: string
  metadata: Metadata
  language: Language
  /** In reading order and without the title, as a script-free tree. */
  nodes: CleanNode[]
  /** The text of each reader's comment, in reading order. They are no part of `nodes`. */
  comments: string[]
}

export interface ExtractedPage extends Metadata, Pick<MainContent, 'url' | 'comments'> {
  text: string
}

/** Further than this from any of the text, a picture does not belong to it. */
const PICTURE_REACH = 3

/** The blocks of the main text, and each block's role. */
function mainText(survey: Survey, outline: Outline, ranker: Ranker): { blocks: number[]; roles: Category[] } {
  const { segmented, title } = survey
  const scheme = schemeFor(ranker)
  const namesContent = hasRole(scheme, 'content')
  const model = namesContent ? ranker.model : (ranker.fallback ?? ranker.model)
  const pick = (input: PageInput, table: CategoryTable): number[] =>
    mainBlocks(mainTextOf(model), input, table, outline)

  const { scores, picksMainText } = methodNamed(ranker.method)
  if (scores && picksMainText && answersInRoles(ranker)) {
    // The usual case, in which the page need not be surveyed again.
    const input = inputOf(survey)
    const table = scores(input, ranker)
    return { blocks: pick(input, table), roles: topsOf(table) }
  }
  const { roles, shares, barred } = rankRoles(segmented, ranker)
  // What a sparse scheme has learned to be the main text is that, however little it looks like an article.
  if (!picksMainText || (scheme.sparse && barred.size > 0))
    return { blocks: roles.flatMap((role, block) => (role === 'content' && block !== title ? block : [])), roles }
  const table = fromColumns(ROLES, (role) => shares.map((own) => own[role as Role]))
  return { blocks: pick(inputOf(survey), table).filter((block) => !barred.has(block)), roles }
}

function contentBlocks(survey: Survey, outline: Outline, ranker: Ranker): number[] {
  const { facts } = survey
  const { blocks, roles } = mainText(survey, outline, ranker)
  if (!methodNamed(ranker.method).picksMainText) return blocks
  const text = new Set(withFoldTitles(survey.segmented, blocks))
  const illustrates = (block: number): boolean => {
    if (!facts[block].picture || roles[block] !== 'content' || outline.comments.inThread[block]) return false
    for (let near = block - PICTURE_REACH; near <= block + PICTURE_REACH; near++) if (text.has(near)) return true
    return false
  }
  return [...facts.keys()].filter((block) => text.has(block) || illustrates(block))
}

/** The survey may have taken another block for the title. The true one is then not repeated, and the other not lost. */
function underTitle({ segmented: { blocks }, title: taken, facts }: Survey, chosen: number[], title: string): number[] {
  const own = chosen.filter((block, at) => at > 0 || !title || blocks[block].text !== title)
  if (taken < 0 || !facts[taken].heading || !own.includes(taken + 1) || own.includes(taken)) return own
  const words = new Set(wordsOf(title))
  const isTitle = wordsOf(blocks[taken].text).some((word) => words.has(word))
  return isTitle ? own : [...own, taken].sort((a, b) => a - b)
}

export function mainContent(page: Page, ranker: Ranker): MainContent {
  const segmented = segmentPage(page)
  const survey = surveyPage(segmented, ranker.settings.words)
  const outline = outlineOf(survey)
  const metadata = pageMetadata(segmented)
  const blocks = underTitle(survey, contentBlocks(survey, outline, ranker), metadata.title)
  return {
    url: page.url,
    title: metadata.title,
    metadata,
    language: pageLanguage(page),
    nodes: cleanBlocks(segmented, blocks),
    comments: outline.comments.bodies.map((blocks) => plainText(cleanBlocks(segmented, blocks))),
  }
}

export function extractedFrom({ url, metadata, nodes, comments }: MainContent): ExtractedPage {
  return { url, ...metadata, text: plainText(nodes), comments }
}

/** A page's metadata and main text. */
export function extractPage(page: Page, ranker: Ranker): ExtractedPage {
  return extractedFrom(mainContent(page, ranker))
}
