import { collapseSpace } from '../page/tags.ts'
import { attached } from '../remembered.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { addressesOf } from './source.ts'

const plain = (text: string): string =>
  collapseSpace(text.normalize('NFKD'))
    .replace(/[\p{Diacritic}\p{Cf}]/gu, (mark) => (/[\p{M}\p{Cf}]/u.test(mark) ? '' : mark))
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .toLowerCase()

const searched = attached(({ page, blocks }: SegmentedPage) =>
  blocks.map(({ text, leaves }) => {
    const { links, pictures } = addressesOf(page, leaves)
    const alts = leaves.map((leaf) => page.nodes[leaf].attrs.alt ?? '')
    return { text: plain([text, ...alts].join(' ')), addresses: plain([...links, ...pictures].join(' ')) }
  }),
)

/** The blocks whose text has these words, whatever their case and accents; failing that, those whose addresses do. */
export function findBlocks(segmented: SegmentedPage, query: string): { blocks: number[]; inAddresses: boolean } {
  const wanted = plain(query).trim()
  const having = (field: 'text' | 'addresses'): number[] =>
    wanted ? searched(segmented).flatMap((block, id) => (block[field].includes(wanted) ? id : [])) : []
  const blocks = having('text')
  return blocks.length ? { blocks, inAddresses: false } : { blocks: having('addresses'), inAddresses: true }
}
