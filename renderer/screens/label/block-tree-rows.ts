import type { Sheet, Verdict } from '../../../engine/assist/sheet.ts'
import type { Region, SegmentedPage } from '../../../engine/segment/blocks.ts'

/** A row of the block list or the region tree. It stands for the blocks `firstBlock … endBlock - 1`. */
export interface TreeRow {
  key: string
  depth: number
  firstBlock: number
  endBlock: number
  region?: Region
  expanded?: boolean
}

export function blockRow(block: number, depth = 0): TreeRow {
  return { key: `b${block}`, depth, firstBlock: block, endBlock: block + 1 }
}

/** The regions and blocks under the page, as far down as regions are expanded. */
export function treeRows({ regions }: SegmentedPage, isExpanded: (region: Region) => boolean): TreeRow[] {
  const rows: TreeRow[] = []
  const list = (parent: Region, depth: number): void => {
    let block = parent.firstBlock
    for (const region of parent.children.map((child) => regions[child])) {
      const { firstBlock, endBlock } = region
      for (; block < firstBlock; block++) rows.push(blockRow(block, depth))
      const expanded = isExpanded(region)
      rows.push({ key: `r${region.id}`, depth, firstBlock, endBlock, region, expanded })
      if (expanded) list(region, depth + 1)
      block = endBlock
    }
    for (; block < parent.endBlock; block++) rows.push(blockRow(block, depth))
  }
  list(regions[0], 0)
  return rows
}

/** The categories in a row, each as firm as the least firm of its blocks. */
export function verdictsOf({ verdicts }: Sheet, { firstBlock, endBlock }: TreeRow): Verdict[] {
  const firmness = ({ kind }: Verdict): number => ['prediction', 'suggestion', 'label'].indexOf(kind ?? '')
  const found = new Map<Verdict['category'], Verdict>()
  for (const verdict of verdicts.slice(firstBlock, endBlock)) {
    const known = found.get(verdict.category)
    if (!known || firmness(verdict) < firmness(known)) found.set(verdict.category, verdict)
  }
  return [...found.values()]
}
