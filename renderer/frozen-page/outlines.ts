import { area, type Rect, union } from '../../engine/page/rect.ts'
import { grown, intersection } from './boxes.ts'

/** A box around neighbouring blocks that look alike, on one layer. */
export interface Outline<Layer> {
  layer: Layer
  rect: Rect
  /** In document order. */
  blocks: number[]
}

interface Group {
  rect: Rect
  blocks: number[]
  look: string | undefined
}

/** In page pixels. Near neighbours join first, so that a line or a list is whole before it meets the next. */
const GAPS = [12, 32, 72]
/** Boxes of adjacent lines overlap by about this much. */
const GRAZE = 3
const BAND = 400

function meet(a: Rect, b: Rect): boolean {
  return a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3]
}

/** Groups by horizontal band, so that finding neighbours does not compare every pair. */
class Bands {
  private readonly bands = new Map<number, Set<Group>>()

  add(group: Group): void {
    for (const band of this.across(group.rect)) band.add(group)
  }

  delete(group: Group): void {
    for (const band of this.across(group.rect)) band.delete(group)
  }

  meeting(rect: Rect): Group[] {
    const found = new Set<Group>()
    for (const band of this.across(rect)) for (const group of band) if (meet(group.rect, rect)) found.add(group)
    return [...found]
  }

  private across([, y, , height]: Rect): Set<Group>[] {
    const found: Set<Group>[] = []
    for (let index = Math.floor(y / BAND); index * BAND <= y + height; index++) {
      const band = this.bands.get(index) ?? new Set()
      if (!band.size) this.bands.set(index, band)
      found.push(band)
    }
    return found
  }
}

/** The two with all like them that their box takes in; undefined if it would take in anything else. */
function joinable(a: Group, b: Group, bands: Bands): { rect: Rect; members: Group[] } | undefined {
  const members = new Set([a, b])
  for (let rect = union(a.rect, b.rect); ; ) {
    const inner = grown(rect, -GRAZE)
    // What lies behind both, such as a picture under its captions, parts nothing.
    const isBehind = (group: Group): boolean => area(intersection(group.rect, inner)) >= area(inner) - 1
    const met = bands.meeting(inner).filter((group) => !members.has(group) && !isBehind(group))
    if (met.some(({ look }) => look !== a.look)) return undefined
    if (!met.length) return { rect, members: [...members] }
    for (const group of met) {
      members.add(group)
      rect = union(rect, group.rect)
    }
  }
}

function joined(groups: Group[]): Group[] {
  const bands = new Bands()
  for (const group of groups) bands.add(group)
  const left = new Set(groups.filter(({ look }) => look !== undefined))
  for (const gap of GAPS) {
    // A group that grew goes to the end of the set, and so has another turn.
    for (const group of left) {
      // The smallest first, so that a long column is joined in halves and not one block at a time.
      const near = bands.meeting(grown(group.rect, gap)).sort((a, b) => a.blocks.length - b.blocks.length)
      for (const other of near) {
        const join = other !== group && other.look === group.look && joinable(group, other, bands)
        if (!join) continue
        for (const member of join.members) {
          bands.delete(member)
          left.delete(member)
        }
        const whole = { look: group.look, rect: join.rect, blocks: join.members.flatMap(({ blocks }) => blocks) }
        bands.add(whole)
        left.add(whole)
        break
      }
    }
  }
  return [...left]
}

/**
 * Joins neighbours of one look, as long as the box around them takes in no other block. `pieces` and `looks` are by
 * block id, and a block without a look gets no outline.
 */
export function outlinesOf<Layer>(
  pieces: readonly (readonly { layer: Layer; rect: Rect }[])[],
  looks: readonly (string | undefined)[],
): Outline<Layer>[] {
  const layers = new Map<Layer, Group[]>()
  pieces.forEach((own, block) => {
    for (const { layer, rect } of own) {
      if (!layers.has(layer)) layers.set(layer, [])
      layers.get(layer)?.push({ rect, blocks: [block], look: looks[block] })
    }
  })
  return [...layers]
    .flatMap(([layer, groups]) =>
      joined(groups).map(({ rect, blocks }) => ({ layer, rect, blocks: blocks.sort((a, b) => a - b) })),
    )
    .sort((a, b) => a.blocks[0] - b.blocks[0])
}
