import type { Page, PageNode } from '../../page/page.ts'
import { phraseFinder, wordsOfName } from '../../page/words.ts'
import type { RankSettings } from '../settings.ts'

/** What a node is or lies in, as bits. */
export const WITHIN = {
  text: 1,
  list: 2,
  main: 4,
  aside: 8,
  menu: 16,
  form: 32,
  button: 64,
  adName: 128,
  formName: 256,
} as const

const bits = (bit: number, names: string): [string, number][] => names.split(' ').map((name) => [name, bit])

/** By tag or ARIA role. */
const KINDS = new Map([
  ...bits(WITHIN.text, 'p b strong em h1 h2 h3 h4 h5 h6 blockquote pre code figure dd'),
  ...bits(WITHIN.list, 'li listitem'),
  ...bits(WITHIN.main, 'main article'),
  ...bits(WITHIN.aside, 'aside complementary'),
  ...bits(WITHIN.menu, 'nav header footer menu menubar navigation banner contentinfo'),
  ...bits(WITHIN.form, 'form fieldset label search'),
  ...bits(WITHIN.button, 'button'),
])

/** A form or a named box that holds more of the page's leaves than this is a wrapper, and says nothing about them. */
const WRAPPER_SHARE = 0.4
const WRAPPER_LEAVES = 60
const NOT_FOR_WRAPPERS = WITHIN.form | WITHIN.adName | WITHIN.formName

interface NodeContexts {
  within: Uint16Array
  /** The link that the node is or lies in; -1 if there is none. */
  anchor: Int32Array
}

/** One pass down the tree, so that no block has to climb it. */
export function nodeContexts({ nodes }: Page, { adWords, formWords }: RankSettings['words']): NodeContexts {
  const leavesBefore = new Int32Array(nodes.length + 1)
  for (let id = 0; id < nodes.length; id++) leavesBefore[id + 1] = leavesBefore[id] + (nodes[id].leaf ? 1 : 0)
  const wrapperLeaves = Math.max(WRAPPER_LEAVES, WRAPPER_SHARE * leavesBefore[nodes.length])

  const hasAdWord = phraseFinder(adWords)
  const hasFormWord = phraseFinder(formWords)
  const known = new Map<string, number>()
  const bitsOfName = (name: string | undefined): number => {
    if (!name) return 0
    let found = known.get(name)
    if (found === undefined) {
      const words = wordsOfName(name)
      found = (hasAdWord(words) ? WITHIN.adName : 0) | (hasFormWord(words) ? WITHIN.formName : 0)
      known.set(name, found)
    }
    return found
  }
  const bitsOf = ({ tag, attrs }: PageNode): number =>
    (KINDS.get(tag) ?? 0) | (KINDS.get(attrs.role) ?? 0) | bitsOfName(attrs.class) | bitsOfName(attrs.id)

  const within = new Uint16Array(nodes.length)
  const anchor = new Int32Array(nodes.length).fill(-1)
  for (let id = 1; id < nodes.length; id++) {
    const node = nodes[id]
    const leaves = leavesBefore[node.end] - leavesBefore[id]
    if (leaves === 0) continue
    let own = node.tag[0] === '#' || node.tag === 'body' ? 0 : bitsOf(node)
    if (leaves > wrapperLeaves) own &= ~NOT_FOR_WRAPPERS
    // An article's header is not the site's.
    if (node.tag === 'header' && within[node.parent] & WITHIN.main) own &= ~WITHIN.menu
    within[id] = within[node.parent] | own
    anchor[id] = node.tag === 'a' ? id : anchor[node.parent]
  }
  return { within, anchor }
}
