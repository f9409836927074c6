import { type Selection, selectedRegion } from '../../../engine/assist/selection.ts'
import type { Verdict } from '../../../engine/assist/sheet.ts'
import { lookOf, type Scheme } from '../../../engine/scheme/scheme.ts'
import type { Block, Region, SegmentedPage } from '../../../engine/segment/blocks.ts'
import { capitalised, count } from '../../../engine/wording.ts'

export function blockName({ page }: SegmentedPage, { text, kind, leaves }: Block): string {
  const { alt, title, placeholder, 'aria-label': name } = page.nodes[leaves[0]].attrs
  const told = text || alt || name || placeholder || title
  return (kind === 'text' ? text : `${capitalised(kind)}${told ? `: ${told}` : ''}`).slice(0, 200)
}

export function regionName({ role, name }: Region): string {
  return name && role !== 'page' ? `${capitalised(role)}: ${name}` : capitalised(role)
}

/** The first words of a region that has no name. */
export function regionHint({ blocks }: SegmentedPage, { firstBlock, endBlock }: Region): string {
  const texts = blocks.slice(firstBlock, Math.min(endBlock, firstBlock + 6)).map(({ text }) => text.slice(0, 60))
  return texts.filter(Boolean).join(' · ')
}

export function selectionName(segmented: SegmentedPage, selection: Selection): string {
  const { blocks, focus } = selection
  if (blocks.length === 1) return blockName(segmented, segmented.blocks[focus])
  const region = selectedRegion(segmented, selection)
  return region ? `${regionName(region)}, ${count(blocks.length, 'block')}` : count(blocks.length, 'block')
}

/** Where a block's category comes from. */
export function sourceOf({ kind, label, spread, doubtful }: Verdict): string {
  if (label?.implied) return 'No category, since you finished the page'
  if (label)
    return { given: 'Your label', accepted: 'Accepted by you', imported: 'Imported', settled: 'Gold' }[label.origin]
  if (spread)
    return spread === 'site' ? 'Suggested by your labels on this site' : 'Suggested by your labels on this page'
  if (!kind) return 'No label'
  return doubtful ? 'Doubtful prediction' : 'Prediction'
}

/** What several blocks have in common. The category is named, since a long legend may have it out of sight. */
export function describeVerdicts(scheme: Scheme, verdicts: Verdict[]): string {
  const sources = new Set(verdicts.map(sourceOf))
  const labelled = verdicts.filter(({ label }) => label).length
  const source = sources.size === 1 ? [...sources][0] : `${labelled} of ${verdicts.length} labelled`
  const [category, ...others] = new Set(
    verdicts.map((verdict) => (verdict.label?.implied ? undefined : verdict.category)),
  )
  return category && !others.length ? `${source}: ${lookOf(scheme, category).title}` : source
}
