import { hierarchy, linkHorizontal, tree } from 'd3'
import { elementsOf, type Hpt, type HptElement, splitAddress } from '../../../../engine/webs/hpt.ts'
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

interface Equivalence {
  key: string
  path: string
  secondary: Hpt
  primary: Hpt
  elements: number
}

interface TreeLayout {
  cards: Card[]
  edges: Edge[]
  equivalences: Equivalence[]
  width: number
  height: number
}

/** Lapsed destinations are drawn too. An article template is itself what is read, so it has no branches. */
function shownIn(hpt: Hpt): HptElement[] {
  return elementsOf(hpt.root).filter(
    ({ isDestination, visits, holds }) => (isDestination || visits) && !(hpt.shared && holds === 'article'),
  )
}

/** For each earlier template, how many elements of `hpt` are secondary to its elements. */
export function equivalentCounts(hpt: Hpt): Map<number, number> {
  const counts = new Map<number, number>()
  for (const { equivalentTo } of elementsOf(hpt.root)) {
    const [primary] = equivalentTo ? splitAddress(equivalentTo) : []
    if (primary !== undefined && primary !== hpt.id) counts.set(primary, (counts.get(primary) ?? 0) + 1)
  }
  return counts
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
  const pages = cards.filter(({ element }) => !element)
  const equivalences = entry.templates.flatMap((secondary) =>
    [...equivalentCounts(secondary)].flatMap(([id, elements]): Equivalence[] => {
      const [from, to] = [secondary.id, id].map((wanted) => pages.findLast(({ hpt }) => hpt.id === wanted))
      if (!from || !to) return []
      // It runs down beside the cards and along a lane under them, so that it never passes behind one.
      const [x1, x2] = [from.left + CARD.width, to.left]
      const [y1, y2] = [from, to].map(({ top }) => top + CARD.height - 12)
      const path = `M${x1},${y1}h8V${bottom + 14}H${x2 - 8}V${y2}h8`
      return [{ key: `${secondary.id} ${id}`, path, secondary, primary: to.hpt, elements }]
    }),
  )
  const width = Math.max(...cards.map(({ left }) => left)) + CARD.width + MARGIN
  return { cards, edges, equivalences, width, height: bottom + MARGIN + (equivalences.length ? 12 : 0) }
}
