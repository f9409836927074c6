import { type CleanNode, element } from '../../engine/clean-html/tree.ts'
import { UserError } from '../../engine/errors.ts'
import { ourLine, type ReducedPage } from '../../engine/handheld/reduced-page.ts'
import { continuation, continues, isOneStory, nextPageOf } from '../../engine/handheld/story-pages.ts'
import type { Copy } from './library.ts'
import type { ReadPage } from './listings.ts'

const MOST_STORY_PAGES = 10

/** A story with the pages that its site continues it on. Where one cannot be had, it ends with a link to that page. */
export async function joinedStory(
  first: Copy,
  read: ReadPage,
  reduce: (copy: Copy) => Promise<ReducedPage>,
): Promise<ReducedPage> {
  const story = await reduce(first)
  const { page, blocks } = first.segmented
  let next = URL.canParse(page.url) ? nextPageOf(page, page.url, 1) : undefined
  const content = blocks.flatMap(({ id, leaves }) => (first.roles[id] === 'content' ? leaves : []))
  if (!next || !isOneStory(page, content, story.body)) return story

  const body: CleanNode[] = [...story.body]
  const folds = [...story.folds]
  for (let count = 2; next; count++) {
    const copy: Copy | undefined = count > MOST_STORY_PAGES ? undefined : await read(next).catch(unlessUnreadable)
    if (!copy) {
      body.push(ourLine(story.language, [element('a', ['The story goes on at its site'], { href: next })]))
      break
    }
    if (!continues(page, copy.segmented.page)) break
    const later = await reduce(copy)
    const added = continuation(body, later.body)
    if (added.length === 0) break
    body.push(...added)
    folds.push(...later.folds.map((fold) => ({ ...fold, body: notIn(folds, fold.body) })))
    next = nextPageOf(copy.segmented.page, page.url, count)
  }
  const rest = folds.flatMap((fold) => fold.body)
  return { ...story, body, folds: folds.slice(0, 1).map((fold) => ({ ...fold, body: rest })) }
}

function unlessUnreadable(error: unknown): undefined {
  if (!(error instanceof UserError)) throw error
}

function notIn(folds: ReducedPage['folds'], nodes: CleanNode[]): CleanNode[] {
  const known = new Set(folds.flatMap(({ body }) => body.map((node) => JSON.stringify(node))))
  return nodes.filter((node) => !known.has(JSON.stringify(node)))
}
