import type { Page } from '../page/page.ts'
import { union } from '../page/rect.ts'
import { HEADING_TAGS } from '../page/tags.ts'
import type { Block, Region } from './blocks.ts'
import type { Census } from './census.ts'
import { type Part, regionNameOf, regionRoleOf } from './parts.ts'

const NO_HEADING = 9

function headingLevel({ nodes }: Page, block: Block): number {
  for (let at = block.element, steps = 0; at >= 0 && steps < 4; at = nodes[at].parent, steps++) {
    if (HEADING_TAGS.has(nodes[at].tag)) return Number(nodes[at].tag[1])
  }
  return NO_HEADING
}

function join(parts: Part[], nodes: number[], wrappers: number[]): Part {
  return { nodes, wrappers, parts, firstBlock: parts[0].firstBlock, endBlock: parts[parts.length - 1].endBlock }
}

/** A heading and the siblings up to the next one are a region, although no element holds them. */
function groupByHeading(parts: Part[], levels: number[], above = 0): Part[] {
  const levelOf = (part: Part): number => {
    const level = part.parts.length ? NO_HEADING : levels[part.firstBlock]
    return level > above ? level : NO_HEADING
  }
  const top = parts.reduce((least, part) => Math.min(least, levelOf(part)), NO_HEADING)
  if (top === NO_HEADING) return parts
  const groups: Part[][] = [[]]
  for (const part of parts) {
    if (levelOf(part) === top) groups.push([])
    groups[groups.length - 1].push(part)
  }
  return groups.flatMap((group, index) => {
    const inner = groupByHeading(group, levels, top)
    if (index === 0 || group.length < 2 || group.length === parts.length) return inner
    return [
      join(
        inner,
        inner.flatMap((part) => part.nodes),
        [],
      ),
    ]
  })
}

/** The elements that hold two or more whole blocks, as a tree. Wrappers around the same blocks count as one. */
function findParts(page: Page, census: Census, blocks: Block[], levels: number[]): Part[] {
  const { nodes } = page
  const startsAt = new Map(blocks.map((block) => [block.nodes[0], block]))
  const leavesBefore = [0]
  for (const block of blocks) leavesBefore.push(leavesBefore[block.id] + block.leaves.length)

  const collect = (id: number, into: Part[]): void => {
    const block = startsAt.get(id)
    if (block) into.push({ nodes: block.nodes, wrappers: [], parts: [], firstBlock: block.id, endBlock: block.id + 1 })
    if (block || !census.leaves[id]) return
    const parts: Part[] = []
    for (let child = id + 1; child < nodes[id].end; child = nodes[child].end) collect(child, parts)
    if (!parts.length) return
    const { firstBlock, endBlock } = join(parts, [], [])
    const holdsWholeBlocks =
      leavesBefore[endBlock] - leavesBefore[firstBlock] === census.leaves[id] &&
      blocks[endBlock - 1].leaves[blocks[endBlock - 1].leaves.length - 1] < nodes[id].end
    if (!holdsWholeBlocks || nodes[id].tag[0] === '#' || endBlock - firstBlock < 2) {
      for (const part of parts) into.push(part)
    } else if (parts.length === 1) {
      into.push(join(parts[0].parts, [id], [...parts[0].wrappers, id]))
    } else {
      into.push(join(groupByHeading(parts, levels), [id], [id]))
    }
  }
  const top: Part[] = []
  collect(0, top)
  return top
}

/** The tree of regions, parents first. Sets each block's `region`. */
export function findRegions(page: Page, census: Census, blocks: Block[]): Region[] {
  const levels = blocks.map((block) => headingLevel(page, block))
  const isHeading = (block: number): boolean => levels[block] < NO_HEADING
  const regions: Region[] = []

  const add = (part: Part, parent: Region | undefined): Region => {
    const region: Region = {
      id: regions.length,
      parent: parent?.id ?? -1,
      children: [],
      nodes: part.nodes,
      firstBlock: part.firstBlock,
      endBlock: part.endBlock,
      role: parent ? regionRoleOf(page, census, blocks, part, parent.role) : 'page',
      name: parent ? regionNameOf(page, blocks, part, isHeading) : page.title,
      rect: blocks[part.firstBlock]?.rect ?? [0, 0, 0, 0],
    }
    regions.push(region)
    for (const inner of part.parts) {
      const child = inner.parts.length ? add(inner, region) : undefined
      if (child) region.children.push(child.id)
      else blocks[inner.firstBlock].region = region.id
      region.rect = union(region.rect, (child ?? blocks[inner.firstBlock]).rect)
    }
    return region
  }

  const top = findParts(page, census, blocks, levels)
  const parts = top[0]?.parts.length ? top[0].parts : top
  add({ nodes: [0], wrappers: [], parts, firstBlock: 0, endBlock: blocks.length }, undefined)
  return regions
}
