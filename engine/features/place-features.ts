import { prefixSums } from '../numbers.ts'
import { wordsOf } from '../page/words.ts'
import { sideColumn } from './layout-features.ts'
import { LONGEST_NAME, type Span, scopeHolds, sizeOf } from './scopes.ts'
import { type Feature, feature, type Survey } from './survey.ts'

/** By block: the share of the page in the smallest region that holds both it and the given block. */
function distanceTo({ segmented: { blocks, regions }, shareOf }: Survey, target: number): (block: number) => number {
  const shares: number[] = []
  for (const region of regions)
    shares.push(scopeHolds(region, target) ? shareOf(region.firstBlock, region.endBlock) : (shares[region.parent] ?? 1))
  return (block) => shares[blocks[block].region]
}

function offsetFrom({ shareOf }: Survey, { firstBlock, endBlock }: Span): (block: number) => number {
  return (block) =>
    block < firstBlock ? -shareOf(block, firstBlock) : block < endBlock ? 0 : shareOf(endBlock, block + 1)
}

function teaser({ facts, scopes }: Survey): (block: number) => number {
  const headlines = prefixSums(facts.length, (block) => {
    const { link, linked, letters, heading } = facts[block]
    return +(
      !!link &&
      !link.local &&
      !link.person &&
      linked > 0.7 &&
      !link.index &&
      (letters > 28 || (letters > 12 && (link.item || heading > 0)))
    )
  })
  const long = prefixSums(facts.length, (block) => +(facts[block].letters > 300))
  return (block) => {
    const { firstBlock, endBlock } = scopes.item[block]
    return +(scopes.repeats[block] > 1 && headlines(firstBlock, endBlock) > 0 && !long(firstBlock, endBlock))
  }
}

function counter<Key>(keys: Key[]): (block: number) => number {
  const counts = new Map<Key, number>()
  for (const key of keys) if (key) counts.set(key, (counts.get(key) ?? 0) + 1)
  return (block) => counts.get(keys[block]) ?? 0
}

const proseNear = (name: string, description: string, from: number, to: number): Feature =>
  feature(
    name,
    description,
    ({ prose }) =>
      (block) =>
        prose(block + from, block + to),
  )

/** Where a block stands in the document, and against the title and the main text. */
export const PLACE_FEATURES: Feature[] = [
  feature(
    'order',
    'How far through the document it comes',
    ({ facts }) =>
      (block) =>
        block / facts.length,
  ),
  feature(
    'afterTitle',
    'How far after the title it comes',
    ({ title, shareOf }) =>
      (block) =>
        title < 0 ? -2 : block < title ? -shareOf(block, title) : shareOf(title, block),
  ),
  feature(
    'isTitle',
    'Being the page’s title',
    ({ title }) =>
      (block) =>
        +(block === title),
  ),
  feature('titleDistance', 'How far from the title it is in the tree of regions', (survey) =>
    distanceTo(survey, survey.title),
  ),
  feature('coreDistance', 'How far from the main text it is in the tree of regions', (survey) =>
    distanceTo(survey, survey.core.firstBlock),
  ),
  feature(
    'inCore',
    'Lying in the region with most of the prose',
    ({ core }) =>
      (block) =>
        +scopeHolds(core, block),
  ),
  feature('afterCore', 'How far before or after the main text it comes', (survey) => offsetFrom(survey, survey.core)),
  feature('coreChild', 'Standing directly in the main text', ({ core, segmented: { blocks, regions } }) => (block) => {
    const { id, parent, nodes } = regions[blocks[block].region]
    return +(id === core.id || (parent === core.id && nodes.length > 1))
  }),
  feature(
    'proseBefore',
    'The share of the page’s prose that comes before it',
    ({ prose, facts }) =>
      (block) =>
        prose(0, block) / (prose(0, facts.length) || 1),
  ),
  feature(
    'zone.prose',
    'The share of the page’s prose in its part of the page',
    ({ prose, facts, scopes }) =>
      (block) =>
        prose(scopes.zone[block].firstBlock, scopes.zone[block].endBlock) / (prose(0, facts.length) || 1),
  ),
  feature(
    'group.prose',
    'The share of the page’s prose in its nearest region',
    ({ prose, facts, scopes }) =>
      (block) =>
        prose(scopes.group[block].firstBlock, scopes.group[block].endBlock) / (prose(0, facts.length) || 1),
  ),
  feature(
    'inBulk',
    'Lying in the region with most of the page’s matter',
    ({ bulk }) =>
      (block) =>
        +scopeHolds(bulk, block),
  ),
  feature('afterBulk', 'How far before or after most of the page’s matter it comes', (survey) =>
    offsetFrom(survey, survey.bulk),
  ),
  feature(
    'list.matter',
    'The share of the page’s matter in its list',
    ({ matter, facts, scopes }) =>
      (block) =>
        matter(scopes.list[block].firstBlock, scopes.list[block].endBlock) / (matter(0, facts.length) || 1),
  ),
  feature(
    'list.afterTitle',
    'How much matter comes between the title and its list',
    ({ matter, scopes, title }) =>
      (block) =>
        scopes.list[block].endBlock <= title ? -1 : Math.max(0, matter(title + 1, scopes.list[block].firstBlock)),
  ),
  feature('teaser', 'Being part of a teaser: a repeated item whose headline leads to another story or product', teaser),
  feature('sideTeaser', 'Being part of a teaser in a side column', (survey) => {
    const [isTeaser, isRight] = [teaser(survey), sideColumn(survey, 1)]
    const [aside, sidebar] = [survey.cue('asideTag'), survey.cue('sidebar')]
    return (block) => isTeaser(block) && (isRight(block) || +(Math.max(aside[block], sidebar[block]) > 0.9))
  }),
  proseNear('proseJustBefore', 'Prose just before it', -3, 0),
  proseNear('proseJustAfter', 'Prose just after it', 1, 4),
  proseNear('proseAround', 'Prose in the blocks around it', -12, 13),
  feature('linksAround', 'Links in the blocks around it', ({ facts }) => {
    const sum = prefixSums(facts.length, (block) => facts[block].linked)
    return (block) => sum(block - 4, block + 5)
  }),
  feature('fieldDistance', 'How near the nearest field is in the document', ({ facts }) => {
    const fields = prefixSums(facts.length, (block) => +facts[block].field)
    return (block) => [1, 2, 4, 8].filter((reach) => fields(block - reach, block + reach + 1) > 0).length
  }),
  feature(
    'list.order',
    'How far through its list its item comes',
    ({ scopes: { list, item } }) =>
      (block) =>
        (item[block].firstBlock - list[block].firstBlock) / sizeOf(item[block]),
  ),
  feature('sameLook', 'How many blocks are built like it', ({ looks }) => counter([...looks])),
  feature('look.prose', 'The share of the page’s prose in blocks built like it', ({ looks, prose }) => {
    const sums = new Map<number, number>()
    for (const [block, look] of looks.entries()) sums.set(look, (sums.get(look) ?? 0) + prose(block, block + 1))
    return (block) => (sums.get(looks[block]) ?? 0) / (prose(0, looks.length) || 1)
  }),
  feature(
    'titleWords',
    'Words of the page’s title in its nearest region',
    ({ segmented: { page, blocks }, scopes }) => {
      const words = wordsOf(page.title.slice(0, LONGEST_NAME).split(/ [|–—-] /)[0])
        .filter(({ length }) => length > 3)
        .slice(0, 12)
      const pattern = new RegExp(words.join('|') || '(?!)', 'i')
      const sum = prefixSums(blocks.length, (block) => +pattern.test(blocks[block].text))
      return (block) => sum(scopes.group[block].firstBlock, scopes.group[block].endBlock) / sizeOf(scopes.group[block])
    },
  ),
  feature('sameText', 'How often the page repeats its text', ({ segmented }) =>
    counter(segmented.blocks.map(({ text }) => text)),
  ),
  feature('sameTarget', 'How many blocks link to the same address', ({ facts }) =>
    counter(facts.map(({ link }) => link?.target)),
  ),
]
