import { prefixSums } from '../numbers.ts'
import { type NodeStyle, viewportOf } from '../page/page.ts'
import { area, type Rect } from '../page/rect.ts'
import { type Feature, feature, type Survey } from './survey.ts'

/** The IAB's standard units and their common regional kin. */
const AD_SIZES = (
  '728x90 300x250 160x600 300x600 970x250 970x90 468x60 336x280 120x600 320x50 320x100 250x250 234x60 120x240 ' +
  '180x150 125x125 120x60 120x90 300x100 300x50 300x1050 240x400 980x120 930x180 970x66 800x250 580x400'
)
  .split(' ')
  .map((size) => size.split('x').map(Number))

export const isAdSize = (width: number, height: number): boolean =>
  width >= 118 &&
  height >= 48 &&
  AD_SIZES.some((size) => Math.abs(size[0] - width) <= 2 && Math.abs(size[1] - height) <= 4)

/** 0 on a page without layout. */
const drawn = (name: string, description: string, read: Feature['read']): Feature =>
  feature(name, description, (survey) => (survey.segmented.page.hasLayout ? read(survey) : () => 0))

const boxFeatures = (scope: 'block' | 'item' | 'list' | 'zone', subject: string): Feature[] =>
  (
    [
      ['left', 'How far right', ([x]) => x],
      ['middle', 'How far from the middle', ([x, , width], across) => Math.abs(x + width / 2 - across / 2)],
      ['top', 'How far down', ([, y]) => y],
      ['width', 'How wide', ([, , width]) => width],
      ['height', 'How tall', ([, , , height]) => height],
    ] satisfies [string, string, (rect: Rect, across: number) => number][]
  ).map(([name, how, of]) =>
    drawn(
      `${scope}.${name}`,
      `${how} ${subject} is`,
      ({ scopes, segmented }) =>
        (block) =>
          of(scopes[scope][block].rect, viewportOf(segmented.page).width),
    ),
  )

const styleOf = ({ segmented: { page, blocks } }: Survey, block: number): NodeStyle | undefined =>
  page.nodes[page.nodes[blocks[block].leaves[0]].parent].style

export function sideColumn({ segmented: { blocks, regions } }: Survey, side: number): (block: number) => number {
  const widest = regions.map(({ children, rect }) =>
    children
      .map((child) => regions[child].rect)
      .reduce((best: Rect, own) => (own[2] < 0.85 * rect[2] && area(own) > area(best) ? own : best), [0, 0, 0, 0]),
  )
  const inside: number[] = []
  for (const {
    rect: [x, y, width, height],
    parent,
  } of regions) {
    const [left, top, across, down] = widest[parent] ?? [0, 0, 0, 0]
    const isBeside = y < top + down && top < y + height && (side < 0 ? x + width <= left + 20 : x >= left + across - 20)
    inside.push(inside[parent] || +(isBeside && across > 440 && down > 250 && across > 1.3 * width))
  }
  return (block) => inside[blocks[block].region]
}

/** Where and how a block is drawn. */
export const LAYOUT_FEATURES: Feature[] = [
  ...boxFeatures('block', 'it'),
  ...boxFeatures('list', 'its list'),
  ...boxFeatures('zone', 'its part of the page'),
  drawn(
    'fromFoot',
    'How far above the foot of the page it is',
    ({ segmented: { blocks, regions } }) =>
      (block) =>
        regions[0].rect[1] + regions[0].rect[3] - blocks[block].rect[1],
  ),
  drawn(
    'belowTitle',
    'How far below the title it is',
    ({ segmented: { blocks }, title }) =>
      (block) =>
        blocks[block].rect[1] - (blocks[title]?.rect[1] ?? 200),
  ),
  drawn('besideCore', 'How far beside the main text it is', ({ segmented: { blocks }, core }) => (block) => {
    const [x, , width] = blocks[block].rect
    return Math.min(0, x + width - core.rect[0]) + Math.max(0, x - core.rect[0] - core.rect[2])
  }),
  drawn('belowCore', 'How far above or below the main text it is', ({ segmented: { blocks }, core }) => (block) => {
    const [, y, , height] = blocks[block].rect
    return Math.min(0, y + height - core.rect[1]) + Math.max(0, y - core.rect[1] - core.rect[3])
  }),
  drawn('leftColumn', 'Lying in a narrow column left of a wider one', (survey) => sideColumn(survey, -1)),
  drawn('rightColumn', 'Lying in a narrow column right of a wider one', (survey) => sideColumn(survey, 1)),
  drawn('fontSize', 'The size of its type against the page’s usual', (survey) => {
    const sizes = survey.facts.map((_, block) => styleOf(survey, block)?.fontSize ?? 16)
    const weight = prefixSums(sizes.length, (block) => survey.facts[block].letters)(0, sizes.length)
    const usual =
      prefixSums(sizes.length, (block) => sizes[block] * survey.facts[block].letters)(0, sizes.length) / weight
    return (block) => sizes[block] / usual || 1
  }),
  drawn('fontWeight', 'The weight of its type', (survey) => (block) => styleOf(survey, block)?.fontWeight ?? 400),
  drawn('pinned', 'Staying in place as the page scrolls', ({ segmented: { page, blocks } }) => {
    const pinned = new Uint8Array(page.nodes.length)
    page.nodes.forEach(({ parent, style }, id) => {
      pinned[id] = pinned[parent] || +(style?.position === 'fixed')
    })
    return (block) => pinned[blocks[block].element]
  }),
  drawn('backdrop', 'Standing on another colour than the main text', ({ segmented: { page, blocks }, core }) => {
    const colours: string[] = []
    for (const { parent, style } of page.nodes)
      colours.push(style?.background || (colours[parent] ?? 'rgb(255, 255, 255)'))
    return (block) => +(colours[blocks[block].element] !== colours[core.nodes[0]])
  }),
]
