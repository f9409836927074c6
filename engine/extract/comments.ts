import { LONGEST_NAME, shapeOf } from '../features/scopes.ts'
import type { Survey } from '../features/survey.ts'
import { FORUM_TYPE } from '../page/linked-data.ts'
import type { PageNode } from '../page/page.ts'
import { isInline } from '../page/tags.ts'
import { closest } from '../page/tree.ts'
import type { Region } from '../segment/blocks.ts'

/** Readers' comments on a page. */
export interface Comments {
  /** By block: 1 if it lies in a thread of comments, as their bylines and buttons do too. */
  inThread: Uint8Array
  /** For each comment, the blocks of what its writer said. */
  bodies: number[][]
}

const NAME = /[ck]omm?ent(?!ary|ed|able|ator)|disqus|reacties|yorum|pinglun|\bcmts?(?![a-z])/i
const NAMING_ATTRIBUTES = ['class', 'id', 'itemprop', 'itemtype', 'aria-label', 'data-testid']
/** Such a name tells of a post's comments, or of somebody else's. */
const NOT_A_THREAD =
  /(?:has|with|no|allow|show|recent|latest|last)[-_]?comm|comments?[-_]*(?:open|closed|enabled|count|link|policy)|^(?:tag|category|section|tone|type)-/i
const HEADING =
  /^(?:\S+ ){0,2}(?:comments?|responses|replies|thoughts on|[ck]omm?ent(?:aires?|[aá]rios?|i|are?|arer|arze|áře|ar[a-z]?)|reacties|yorum(?:lar)?|комментари\S*|коментар\S*|σχόλια|(?:ال)?تعليقات|תגובות|bình luận)(?:$|[\s:(])|^.{0,8}(?:评论|評論|留言|コメント|댓글).{0,8}$/iu
const REPLY =
  /^\W*(?:reply|antworten|répondre|responder|rispondi|beantwoorden|odpowiedz|svara?|yanıtla|ответить|回复|回覆|返信|답글|رد)\W*$/iu
const DATE = /(?:19|20)\d\d|\d:\d\d|\d[./]\d\d?[./]\d| ago\b/
const FORUM_ADDRESS =
  /[/.](?:forums?|foro|community|discuss(?:ions?)?|bbs)[/.]|\/(?:t|threads?|questions|issues)\/|\/(?:topic|thread)[/-]\d|(?:view|show)(?:topic|thread)|\/comments\/./
const FORUM_TITLE = / [|–—-] [^|–—]*(?:forums?|foro|форум|论坛)$/i
const PARTS_OF_TEXT = new Set(['p', 'blockquote', 'pre'])
const SHORTEST_SENTENCE = 40
const LONGEST_BYLINE = 80
/** Less than this before a thread is no post to comment on. */
const SHORTEST_POST = 60

function namesComments(names: string | undefined): boolean {
  if (!names || !NAME.test(names)) return false
  return names
    .slice(0, LONGEST_NAME)
    .split(/\s/)
    .some((name) => NAME.test(name) && !NOT_A_THREAD.test(name))
}

function isNamed({ tag, attrs }: PageNode): boolean {
  return NAME.test(tag) || NAMING_ATTRIBUTES.some((attribute) => namesComments(attrs[attribute]))
}

/** By the page's own account, in its address, at the end of its title or in schema.org's terms. */
function isForum({ own, segmented }: Survey): boolean {
  return (
    segmented.page.linkedData?.forum ||
    FORUM_ADDRESS.test(`/${own.host}/${own.steps.join('/')}/`) ||
    FORUM_TITLE.test(segmented.page.title.slice(-LONGEST_BYLINE)) ||
    segmented.page.nodes.some(({ attrs }) => attrs.itemtype && FORUM_TYPE.test(attrs.itemtype))
  )
}

/** Marks what the markup names as comments, from the block `start` on. */
function markNamed({ segmented: { page, blocks } }: Survey, start: number, marks: Uint8Array): void {
  const { nodes } = page
  let block = start
  for (let id = (blocks[start - 1]?.leaves.at(-1) ?? 0) + 1; id < nodes.length && block < blocks.length; id++) {
    const node = nodes[id]
    if (node.tag[0] === '#' || node.tag === 'a' || !isNamed(node)) continue
    if (closest(page, id, 'pre') >= 0 || closest(page, id, 'code') >= 0) continue
    while (block < blocks.length && blocks[block].leaves[0] < id) block++
    for (; block < blocks.length && (blocks[block].leaves.at(-1) ?? 0) < node.end; block++) marks[block] = 1
    id = node.end - 1
  }
}

function isDate({ segmented: { page, blocks } }: Survey, block: number): boolean {
  const { text, leaves } = blocks[block]
  return (
    text.length <= LONGEST_BYLINE &&
    (DATE.test(text) || leaves.some((leaf) => page.nodes[page.nodes[leaf].parent].tag === 'time'))
  )
}

/** Marks runs of signed messages that are built alike, if a heading, "Reply" or their place tells what they are. */
function markUnnamed(survey: Survey, start: number, marks: Uint8Array): void {
  const { segmented, facts, title } = survey
  const { page, blocks, regions } = segmented
  const holds = ({ firstBlock, endBlock }: Region, test: (block: number) => boolean): boolean => {
    for (let block = firstBlock; block < endBlock; block++) if (test(block)) return true
    return false
  }
  const isSentence = (block: number): boolean => facts[block].letters >= SHORTEST_SENTENCE && facts[block].linked < 0.5
  const isHeadline = (block: number): boolean =>
    facts[block].letters >= SHORTEST_SENTENCE / 2 && facts[block].heading > 0
  const isHeading = (block: number): boolean =>
    block >= start &&
    facts[block].linked < 0.5 &&
    blocks[block].text.length <= (facts[block].heading ? 2 * LONGEST_BYLINE : SHORTEST_SENTENCE / 2) &&
    HEADING.test(blocks[block].text)
  const article = title < 0 ? -1 : closest(page, blocks[title].element, 'article')

  for (const { children } of regions) {
    const kinds = new Map<string, Region[]>()
    for (const child of children.map((id) => regions[id])) {
      if (child.firstBlock <= title || marks[child.firstBlock]) continue
      const shape = shapeOf(page.nodes[child.nodes[0]])
      if (!kinds.get(shape)?.push(child)) kinds.set(shape, [child])
    }
    for (const items of kinds.values()) {
      // A run that begins with the post itself is a forum's.
      if (items.length < 2 || items[0].firstBlock < start) continue
      const most = (test: (block: number) => boolean): boolean =>
        items.filter((item) => holds(item, test)).length > 0.6 * items.length
      if (!most(isSentence) || most(isHeadline)) continue
      const first = items[0].firstBlock
      const heading = [first - 1, first - 2].find(isHeading)
      const areDated = (): boolean => most((block) => isDate(survey, block))
      const followsArticle = article >= 0 && items[0].nodes[0] >= page.nodes[article].end && items.length > 2
      if (
        (heading !== undefined && (/\d/.test(blocks[heading].text) || areDated())) ||
        most((block) => REPLY.test(blocks[block].text)) ||
        (followsArticle && areDated() && !most((block) => facts[block].letters > 25 && facts[block].linked > 0.9))
      )
        for (const item of items) marks.fill(1, item === items[0] ? (heading ?? first) : item.firstBlock, item.endBlock)
    }
  }
}

/** The element that a block is a paragraph of. */
function holderOf({ segmented: { page, blocks } }: Survey, block: number): number {
  const { nodes } = page
  let at = blocks[block].element
  while (at > 0 && (PARTS_OF_TEXT.has(nodes[at].tag) || isInline(nodes[at])) && !isNamed(nodes[at]))
    at = nodes[at].parent
  return at
}

/** The kind of element in which most of the blocks' running text lies. */
function usualHolder(survey: Survey, blocks: number[], kindOf: (element: number) => string): string | undefined {
  const totals = new Map<string, number>()
  for (const block of blocks) {
    const { letters, linked } = survey.facts[block]
    if (letters * (1 - linked) < SHORTEST_SENTENCE / 2 || isDate(survey, block)) continue
    const kind = kindOf(holderOf(survey, block))
    totals.set(kind, (totals.get(kind) ?? 0) + letters * (1 - linked))
  }
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0]
}

/** Whether the post before a thread is built like its replies, in its text and its date, as a forum's first post is. */
function opensWithReply(survey: Survey, thread: number[]): boolean {
  const { page, blocks } = survey.segmented
  const buildOf = (element: number): string =>
    `${shapeOf(page.nodes[Math.max(0, page.nodes[element].parent)])} ${shapeOf(page.nodes[element])}`
  const post = [...blocks.keys()].slice(survey.title + 1, thread[0])
  const build = usualHolder(survey, thread, buildOf)
  if (!build?.includes('.') || usualHolder(survey, post, buildOf) !== build) return false
  const datesOf = (among: number[]): string[] =>
    among.filter((block) => isDate(survey, block)).map((block) => buildOf(holderOf(survey, block)))
  const dates = new Set(datesOf(thread))
  return !dates.size || datesOf(post).some((date) => dates.has(date))
}

/** Finds the comments under a post. A forum has none: its replies are its main text. */
export function findComments(survey: Survey): Comments {
  const { segmented, title, forms, facts, prose } = survey
  const { page, blocks } = segmented
  const none = { inThread: new Uint8Array(blocks.length), bodies: [] }
  let start = title + 1
  for (let post = 0; start < blocks.length && post < SHORTEST_POST; start++)
    if (blocks[start].text !== blocks[title]?.text) post += prose(start, start + 1)
  const inThread = new Uint8Array(blocks.length)
  markNamed(survey, start, inThread)
  markUnnamed(survey, start, inThread)

  const said = blocks.flatMap(({ id, kind }) => (inThread[id] && kind === 'text' && !forms[id] ? id : []))
  const kindOf = (element: number): string => shapeOf(page.nodes[element])
  const kind = usualHolder(survey, said, kindOf)
  // Shops often build their reviews from the markup of comments.
  const areReviews = said.filter((block) => survey.cue('reviews')[block] > 0.9).length > said.length / 2
  if (!kind || areReviews || isForum(survey) || opensWithReply(survey, said)) return none

  const bodies = new Map<number, number[]>()
  for (const block of said) {
    if (REPLY.test(blocks[block].text) || (facts[block].heading && HEADING.test(blocks[block].text))) continue
    let at = holderOf(survey, block)
    // A list within a comment is part of it.
    while (kindOf(at) !== kind && /^(?:li|[ou]l)$/.test(page.nodes[at].tag)) at = page.nodes[at].parent
    if (kindOf(at) === kind && !bodies.get(at)?.push(block)) bodies.set(at, [block])
  }
  // Without a date, one text or a few words are a notice, such as that comments are closed.
  const isSigned = said.some((block) => isDate(survey, block))
  const isTalk = bodies.size > 1 && said.some((block) => facts[block].letters >= SHORTEST_SENTENCE)
  return isSigned || isTalk ? { inThread, bodies: [...bodies.values()] } : none
}
