import { unseenTexts } from '../assist/unfold.ts'
import { withoutCredentials } from '../page/credentials.ts'
import { isFrameTag, mayHoldContent } from '../page/frames.ts'
import type { Page } from '../page/page.ts'

/** Fewer characters than this are a title, a menu or a word of waiting. */
const LEAST_TEXT = 200

/** The likeliest reason that a page gave no main text. */
export function whyEmpty(page: Page): string {
  const { nodes } = page
  const drafts = nodes.map((node) => ({ ...node, seen: Boolean(node.leaf) }))
  const frame = nodes.find(({ tag, attrs }, id) => isFrameTag(tag) && attrs.src && mayHoldContent(drafts, id))
  if (frame)
    return `No main text: it may be in the frame ${withoutCredentials(frame.attrs.src).slice(0, 200)}, which was not saved or gave none.`
  const characters = (ids: number[]): number => ids.reduce((sum, id) => sum + nodes[id].text.trim().length, 0)
  if (characters(nodes.flatMap(({ leaf }, id) => (leaf ? id : []))) >= LEAST_TEXT)
    return 'No main text: none of what the page shows was taken for it.'
  if (characters(unseenTexts(page)) >= LEAST_TEXT) return 'No main text: the page hides nearly all of its text.'
  const hasScripts = nodes.some(({ tag }) => tag === 'script')
  return `No main text: the page shows next to none.${hasScripts ? ' Its scripts may write it, and those of a saved page do not run.' : ''}`
}
