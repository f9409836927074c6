import { prefixSums } from '../numbers.ts'
import { phraseFinder, wordsOf } from '../page/words.ts'
import { isAdSize } from './layout-features.ts'
import { CUES } from './lexicon/markup-cues.ts'
import { PHRASES, type PhraseKind } from './lexicon/phrases.ts'
import { captionReach, headingReach, phraseReach } from './reach.ts'
import { scopeHolds, sizeOf } from './scopes.ts'
import { type Feature, feature, type Survey } from './survey.ts'

const column =
  (values: Float32Array) =>
  (block: number): number =>
    values[block]

const underHeading = (kind: PhraseKind): Feature =>
  feature(`under.${kind}`, `Coming under a heading such as ${PHRASES[kind].example}`, (survey) =>
    column(headingReach(survey, kind)),
  )

const captioned = (kind: PhraseKind): Feature =>
  feature(`beside.${kind}`, `Sharing a small box with words such as ${PHRASES[kind].example}`, (survey) =>
    column(phraseReach(survey, kind)),
  )

const listedWord = (list: 'adWords' | 'formWords', description: string): Feature =>
  feature(`listed.${list}`, description, ({ words, segmented: { blocks } }) => {
    const has = phraseFinder(words[list])
    return (block) => +(blocks[block].text.length <= 30 && has(wordsOf(blocks[block].text)))
  })

const hasAdSize = ({ facts, segmented }: Survey, block: number): boolean =>
  segmented.blocks[block].kind !== 'text' && isAdSize(...facts[block].size)

const pictureNamed = (name: string, what: string, pattern: RegExp): Feature =>
  feature(
    name,
    `Being a picture whose file or description suggests ${what}`,
    ({ segmented: { page, blocks } }) =>
      (block) => {
        if (blocks[block].kind !== 'picture') return 0
        const { src = '', alt = '' } = page.nodes[blocks[block].leaves[0]].attrs
        return +(!src.startsWith('data:') && pattern.test(`${src.slice(-60)} ${alt.slice(0, 40)}`))
      },
  )

const PLAYERS =
  /youtu|vimeo|player|embed|maps|recaptcha|disqus|facebook|twitter|instagram|spotify|soundcloud|tagmanager/i

/** What the markup, the headings and the captions around a block call it. */
export const CUE_FEATURES: Feature[] = [
  ...CUES.map(([name, { place }]) => feature(`in.${name}`, `Lying in ${place}`, ({ cue }) => column(cue(name)))),
  ...(
    [
      'related',
      'popular',
      'pointer',
      'tags',
      'ad',
      'comments',
      'entry',
      'sections',
      'share',
      'reviews',
      'details',
    ] as const
  ).map(underHeading),
  ...(['ad', 'offer'] as const).map(captioned),
  listedWord('adWords', 'A listed advertising word in a short text'),
  listedWord('formWords', 'A listed form word in a short text'),
  feature(
    'text',
    'Being text',
    ({ segmented }) =>
      (block) =>
        +(segmented.blocks[block].kind === 'text'),
  ),
  feature(
    'frame',
    'Being a frame that is no known player or widget',
    ({ segmented: { page, blocks } }) =>
      (block) =>
        +(
          blocks[block].kind === 'frame' &&
          !PLAYERS.test(page.nodes[blocks[block].leaves[0]].attrs.src?.slice(0, 80) ?? '')
        ),
  ),
  feature('adSize', 'Having the size of a standard advertisement', (survey) => (block) => +hasAdSize(survey, block)),
  feature('beside.adSize', 'Sharing a small box with a frame the size of an advertisement', (survey) =>
    column(
      captionReach(survey, (block) => survey.segmented.blocks[block].kind === 'frame' && hasAdSize(survey, block)),
    ),
  ),
  feature('banner', 'Being a linked picture that stands alone', ({ facts, scopes }) => (block) => {
    const { picture, link, size } = facts[block]
    if (!picture || !link || link.upward || !(size[0] >= 100)) return 0
    const hasCaption = [block - 1, block + 1, block + 2].some((other) => facts[other]?.link?.target === link.target)
    if (hasCaption) return 0
    const forLeavingTheSite = link.outside ? 1 : 0
    const forHavingFewLikes = scopes.repeats[block] < 3 ? 0.5 : 0
    return 1 + forLeavingTheSite + forHavingFewLikes
  }),
  pictureNamed(
    'bannerFile',
    'a banner or promotion',
    /banner|bnr|promo|sponsor|advert|campaign|(?<![a-z])ads?(?![a-z])|(?<!\d)(?:728x90|300x250|468x60|160x600)/i,
  ),
  pictureNamed(
    'frameFile',
    'a logo, button or part of the frame',
    /logo|header|footer|nav|menu|btn|button|icon|spacer/i,
  ),
  feature(
    'pitch',
    'Lying in a small box of a few lines that ends in a call to action',
    ({ facts, cue, scopes, title }) => {
      const actions = prefixSums(
        facts.length,
        (block) => +(facts[block].linked > 0.5 && cue('action')[block] > 0.9 && facts[block].letters > 3),
      )
      const lines = prefixSums(facts.length, (block) => +(facts[block].letters > 25 && facts[block].linked < 0.5))
      const fields = prefixSums(facts.length, (block) => +facts[block].field)
      return (block) => {
        const box = scopes.group[block]
        const within = (sum: typeof lines): number => sum(box.firstBlock, box.endBlock)
        return +(
          sizeOf(box) <= 9 &&
          scopes.repeats[block] < 4 &&
          !scopeHolds(box, title) &&
          within(actions) > 0 &&
          within(lines) > 0 &&
          !within(fields)
        )
      }
    },
  ),
  feature(
    'aspect',
    'How much wider than tall a picture or frame is',
    ({ facts, segmented }) =>
      (block) =>
        segmented.blocks[block].kind === 'text' ? 0 : facts[block].size[0] / (facts[block].size[1] || 1),
  ),
  feature(
    'submits',
    'Being a button that sends a form',
    ({ facts, cue, segmented: { page, blocks } }) =>
      (block) =>
        +(
          facts[block].button &&
          (page.nodes[blocks[block].leaves[0]].attrs.type ?? (cue('formTag')[block] ? 'submit' : '')) === 'submit'
        ),
  ),
]
