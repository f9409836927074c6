import type { DraftNode } from './assemble.ts'
import { holdsContent, mayHoldContent } from './frames.ts'
import { PAGE_LIMITS } from './limits.ts'

/** A document in the order of its real tree, with the documents of the frames that were read. */
export interface DraftDocument {
  drafts: DraftNode[]
  /** By the index of the frame's element. */
  frames?: Map<number, DraftDocument>
  /** For a frame: what its links resolve against, if that is not what the page's do. */
  baseUrl?: string
  /** For a frame: where it starts in the document around it. */
  origin?: [x: number, y: number]
}

export interface FlatTree {
  drafts: DraftNode[]
  /** For each document that is part of the tree, the new ids of its drafts; -1 for one left out. Empty if none moved. */
  ids: Map<DraftDocument, Int32Array>
}

const ADDRESSES = ['href', 'src', 'action', 'poster']

/** The slot of each node that has one, by name as the DOM standard assigns them. */
function assignedSlots(drafts: DraftNode[]): Map<number, number> {
  const assigned = new Map<number, number>()
  if (!drafts.some(({ tag }) => tag === 'slot')) return assigned
  const slotsByHost = new Map<number, Map<string, number>>()
  const hosts = new Int32Array(drafts.length)
  drafts.forEach(({ tag, parent, attrs }, id) => {
    hosts[id] = tag === '#shadow' ? parent : (hosts[parent] ?? -1)
    if (tag === 'slot' && hosts[id] >= 0) {
      const slots = slotsByHost.get(hosts[id]) ?? new Map<string, number>()
      if (!slots.has(attrs.name ?? '')) slots.set(attrs.name ?? '', id)
      slotsByHost.set(hosts[id], slots)
    }
    const slot = slotsByHost.get(parent)?.get(attrs.slot ?? '')
    if (slot !== undefined) assigned.set(id, slot)
  })
  return assigned
}

function depthOf(drafts: DraftNode[]): number {
  const depths: number[] = []
  for (const { parent } of drafts) depths.push((depths[parent] ?? 0) + 1)
  return depths.reduce((a, b) => Math.max(a, b), 0)
}

/** Whether the blocks within a frame count. Each of a frameset's does, since together they are the page. */
export function opens(outer: DraftNode[], id: number, { drafts, baseUrl, frames = new Map() }: DraftDocument): boolean {
  if (!mayHoldContent(outer, id) || !mayHoldContent(outer, id, baseUrl)) return false
  if (outer[id].tag === 'frame' && drafts.some(({ tag, seen }) => seen && tag === '#text')) return true
  return holdsContent(drafts) || [...frames].some(([inner, document]) => opens(drafts, inner, document))
}

/** A frame's node as the page around it sees it. */
function inPage(draft: DraftNode, [left, top]: number[], baseUrl: string | undefined): DraftNode {
  const { rect, style } = draft
  const attrs = { ...draft.attrs }
  for (const name of ADDRESSES) {
    if (baseUrl && attrs[name] && URL.canParse(attrs[name], baseUrl)) attrs[name] = new URL(attrs[name], baseUrl).href
  }
  return {
    ...draft,
    attrs,
    rect: rect && [rect[0] + left, rect[1] + top, rect[2], rect[3]],
    style: style?.position === 'fixed' ? { ...style, position: 'absolute' } : style,
  }
}

/** The nodes in the order in which they are shown: slotted ones under their slot, and a frame's under its element. */
export function flatTree(top: DraftDocument): FlatTree {
  const tree: FlatTree = { drafts: [], ids: new Map() }
  if (!top.frames?.size && !assignedSlots(top.drafts).size) return { ...tree, drafts: top.drafts }
  let room = PAGE_LIMITS.nodes - top.drafts.length

  const addDocument = (document: DraftDocument, under: number, startDepth: number, origin: number[]): void => {
    const { drafts, frames, baseUrl } = document
    const ids = new Int32Array(drafts.length).fill(-1)
    tree.ids.set(document, ids)
    const slots = assignedSlots(drafts)
    const children = drafts.map((): number[] => [])
    const counts = new Map<string, number>()
    const steps = drafts.map(({ tag, parent }, id) => {
      children[slots.get(id) ?? parent]?.push(id)
      const step = (counts.get(`${parent} ${tag}`) ?? 0) + 1
      counts.set(`${parent} ${tag}`, step)
      return step
    })
    const add = (id: number, parent: number, depth: number): void => {
      const draft = document === top ? { ...drafts[id] } : inPage(drafts[id], origin, baseUrl)
      if (slots.has(id)) draft.host = ids[draft.parent]
      ids[id] = tree.drafts.push(Object.assign(draft, { parent, step: steps[id] })) - 1
      const frame = frames?.get(id)
      const fits = frame && frame.drafts.length < room && depth + 2 + depthOf(frame.drafts) < PAGE_LIMITS.depth
      if (fits && opens(drafts, id, frame)) {
        room -= frame.drafts.length + 1
        tree.drafts.push({ tag: '#frame', parent: ids[id], attrs: {}, text: '', seen: true })
        const [x, y] = frame.origin ?? [0, 0]
        addDocument(frame, ids[id] + 1, depth + 2, [origin[0] + x, origin[1] + y])
      }
      // A frame's title and metadata are not the page's.
      if (document !== top && draft.tag === 'head') return
      for (const child of children[id]) add(child, ids[id], depth + 1)
    }
    add(0, under, startDepth)
  }
  addDocument(top, -1, 0, [0, 0])
  return tree
}
