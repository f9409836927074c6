import { hierarchy, linkHorizontal, tree } from 'd3'
import { elementsOf, type Hpt, type HptElement } from '../../../../engine/webs/hpt.ts'
import { type EntryPoint, nextTemplate, type PersonalWeb } from '../../../../engine/webs/web.ts'

export const CARD = { width: 204, height: 62, across: 28, down: 12 }
const MARGIN = 16

/** A template, or with `element` one of its destinations. */
interface Branch {
  hpt: Hpt
  element?: HptElement
  children: Branch[]
}

export interface Card extends Omit<Branch, 'children'> {
  key: string
  left: number
  top: number
}

interface Edge {
  key: string
  path: string
  /** How much it is followed, from 0 to 1. */
  strength: number
}

interface TreeLayout {
  cards: Card[]
  edges: Edge[]
  width: number
  height: number
}

/** What has lapsed or is switched off is drawn too. An article template is itself what is read, so it has no branches. */
function shownIn(hpt: Hpt): HptElement[] {
  return elementsOf(hpt.root).filter(
    ({ isDestination, visits, holds }) =>
      (isDestination !== undefined || visits) && !(hpt.shared && holds === 'article'),
  )
}

/** Lays an entry point's tree out from left to right. A shared template is drawn behind each list that leads to it. */
export function layOut(web: PersonalWeb, entry: EntryPoint): TreeLayout {
  const drawn = new Set<Hpt>()
  const branchOf = (hpt: Hpt): Branch => {
    const elements = drawn.has(hpt) ? [] : shownIn(hpt)
    drawn.add(hpt)
    const children = elements.map((element): Branch => {
      const next = nextTemplate(web, element)
      return { hpt, element, children: next ? [branchOf(next)] : [] }
    })
    return { hpt, children }
  }
  const tops = entry.templates.flatMap((hpt) => (drawn.has(hpt) ? [] : branchOf(hpt)))
  const root = tree<Branch>()
    .nodeSize([CARD.height + CARD.down, CARD.width + CARD.across])
    .separation(() => 1)(hierarchy<Branch>({ hpt: entry.templates[0], children: tops }))

  const nodes: (typeof root)[] = []
  root.eachBefore((node) => node.parent && nodes.push(node))
  const least = Math.min(...nodes.map(({ x }) => x))
  const cards = nodes.map(({ data: { hpt, element }, x, y }, at) => ({
    hpt,
    element,
    key: `${at} ${hpt.id} ${element?.id}`,
    left: MARGIN + y - CARD.width - CARD.across,
    top: MARGIN + x - least,
  }))
  const cardOf = new Map(nodes.map((node, at) => [node, cards[at]]))
  const edges = nodes.flatMap((node, at): Edge[] => {
    const [from, to] = [node.parent && cardOf.get(node.parent), cards[at]]
    if (!from) return []
    const middle = CARD.height / 2
    const path = linkHorizontal()({
      source: [from.left + CARD.width, from.top + middle],
      target: [to.left, to.top + middle],
    })
    return [{ key: to.key, path: path ?? '', strength: (to.element ?? from.element)?.frequency ?? 0 }]
  })

  const bottom = Math.max(...cards.map(({ top }) => top)) + CARD.height
  const width = Math.max(...cards.map(({ left }) => left)) + CARD.width + MARGIN
  return { cards, edges, width, height: bottom + MARGIN }
}
