import type { DraftNode } from './assemble.ts'
import { UNSEEN_TAGS } from './tags.ts'

const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i
/** React streams the late parts of a page in hidden elements, which a script then moves into place. */
const STREAMED_ID = /^S:[\da-f]+$/
/** Fewer characters than this are no page, whatever share of the text they are. */
const LEAST_PAGE_TEXT = 200

function neverShows({ tag, attrs }: DraftNode): boolean {
  if (tag === 'input') return attrs.type?.toLowerCase() === 'hidden'
  return UNSEEN_TAGS.has(tag) || (tag === 'dialog' && attrs.open === undefined)
}

function isHidden({ tag, attrs }: DraftNode): boolean {
  if (tag === 'html' || tag === 'body' || STREAMED_ID.test(attrs.id ?? '')) return false
  return (attrs.hidden !== undefined && attrs.hidden !== 'until-found') || HIDING_STYLE.test(attrs.style ?? '')
}

/** Sets `seen` from the markup alone, for a page without layout. */
export function guessSeen(drafts: DraftNode[]): DraftNode[] {
  const characters = new Int32Array(drafts.length)
  for (let id = drafts.length - 1; id > 0; id--) {
    if (!neverShows(drafts[id])) characters[id] += drafts[id].text.trim().length
    else characters[id] = 0
    characters[drafts[id].parent] += characters[id]
  }
  // A page often hides itself until its scripts have run.
  const mostOfPage = Math.max(LEAST_PAGE_TEXT, characters[0] / 2)
  // A filled slot does not show its own children, nor its host those that found no slot.
  const filled = new Set<number>()
  for (const { host, parent } of drafts) if (host !== undefined) filled.add(host).add(parent)
  drafts.forEach((draft, id) => {
    draft.seen = false
    if (filled.has(draft.parent) && draft.host === undefined && draft.tag !== '#shadow') return
    if (draft.parent >= 0 && !drafts[draft.parent].seen) return
    if (draft.tag === '#text') draft.seen = characters[id] > 0
    else draft.seen = !neverShows(draft) && (!isHidden(draft) || characters[id] > mostOfPage)
  })
  return drafts
}
