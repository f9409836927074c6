import { prefixSums } from '../numbers.ts'
import type { BlockFacts } from './block-facts.ts'
import { type PhraseKind, phraseBit } from './lexicon/phrases.ts'
import { SCOPES, type Scope, sizeOf } from './scopes.ts'
import { type Feature, feature, type Survey } from './survey.ts'

const says = (kind: PhraseKind): ((facts: BlockFacts) => number) => {
  const bit = phraseBit(kind)
  return ({ phrases }) => (phrases & bit ? 1 : 0)
}

const linksTo =
  (
    kind: 'local' | 'outside' | 'social' | 'upward' | 'index' | 'person' | 'service' | 'sibling' | 'item' | 'campaign',
  ) =>
  ({ link, linked }: BlockFacts): number =>
    link?.[kind] ? linked : 0

type Measure = [name: string, noun: string, of: (facts: BlockFacts) => number]

/** Averaged over every scope. */
const MEASURES: Measure[] = [
  ['letters', 'Length of text', ({ letters }) => letters],
  ['linked', 'Links', ({ linked }) => linked],
  ['headline', 'Links with long text', ({ linked, letters }) => +(linked > 0.7 && letters > 28)],
  ['shortLink', 'Links with short text', ({ linked, letters }) => +(linked > 0.7 && letters > 0 && letters <= 20)],
  ['sentence', 'Whole sentences', ({ sentence, linked }) => +(sentence && linked < 0.5)],
  ['picture', 'Pictures', ({ picture }) => +picture],
  ['field', 'Fields to fill in or choose from', ({ field }) => +field],
  ['button', 'Buttons', ({ button }) => +button],
  ['itemLink', 'Links to single stories or products', linksTo('item')],
  ['siblingLink', 'Links to addresses built like this page’s', linksTo('sibling')],
  ['outsideLink', 'Links to other sites', linksTo('outside')],
  ['localLink', 'Links that stay on this page', linksTo('local')],
  ['indexLink', 'Links to tags, categories or archives', linksTo('index')],
  ['serviceLink', 'Links to pages such as contact or privacy', linksTo('service')],
  ['campaignLink', 'Links tagged with a campaign', linksTo('campaign')],
  ['adAddress', 'Advertising addresses', ({ adAddress }) => +adAddress],
  ['price', 'Prices', says('price')],
  ['date', 'Dates', says('date')],
  ['offer', 'Offers such as “20% off” or “Get the app”', says('offer')],
  ['entryWords', 'Words such as “Search” or “Newsletter”', says('entry')],
  ['navigationWords', 'Words such as “Home” or “Privacy”', says('navigation')],
  ['social', 'Sharing and social links', (facts) => Math.max(says('share')(facts), linksTo('social')(facts))],
  ['legal', 'Legal wording', says('legal')],
  ['consentWords', 'Talk of cookies and personal data', says('consent')],
  ['number', 'Bare numbers', ({ number }) => +number],
]

/** Of the block alone. */
const OWN_MEASURES: Measure[] = [
  ['links', 'The number of links in it', ({ links }) => links],
  ['upwardLink', 'A link to the home page or a section above this page', linksTo('upward')],
  ['personLink', 'A link to a person’s page', linksTo('person')],
  ['linkDepth', 'How deep in the site its link leads', ({ link }) => link?.depth ?? -1],
  ['linkQuery', 'A link with a query', ({ link }) => +!!link?.query],
  ['newTab', 'A link that opens a new tab', ({ newTab }) => +newTab],
  ['heading', 'Its rank as a heading', ({ heading }) => heading && 7 - heading],
  ['stressed', 'Bold or italic text', ({ stressed }) => stressed],
  ['relatedWords', 'Words such as “Related stories”', says('related')],
  ['pointerWords', 'Words such as “Read also:” or “Next article”', says('pointer')],
  ['tagWords', 'Words such as “Tags” or “Filed under”', says('tags')],
  ['adWords', 'A caption such as “Advertisement” or “Sponsored”', says('ad')],
  ['commentWords', 'Words such as “Comments” or “Reply”', says('comments')],
  ['bylineWords', 'Words such as “By” or “Updated”', says('byline')],
  ['moreWords', 'Words such as “Read more”', says('more')],
]

const PLACES = Object.entries(SCOPES) as [Scope, string][]

function measureFeatures([name, noun, of]: Measure): Feature[] {
  const sums = new WeakMap<Survey, (first: number, end: number) => number>()
  const sumOf = (survey: Survey): ((first: number, end: number) => number) => {
    const sum = sums.get(survey) ?? prefixSums(survey.facts.length, (block) => of(survey.facts[block]))
    sums.set(survey, sum)
    return sum
  }
  return PLACES.map(([scope, place]) =>
    feature(`${scope}.${name}`, `${noun} in ${place}`, (survey) => {
      const sum = sumOf(survey)
      const spans = survey.scopes[scope]
      return (block) => sum(spans[block].firstBlock, spans[block].endBlock) / sizeOf(spans[block])
    }),
  )
}

const ownFeature = ([name, description, of]: Measure): Feature =>
  feature(
    name,
    description,
    ({ facts }) =>
      (block) =>
        of(facts[block]),
  )

/** What a block holds, and what the regions around it hold on average. */
export const SCOPE_FEATURES: Feature[] = [
  ...MEASURES.map(([name, noun, of]) => ownFeature([name, `${noun} in the block itself`, of])),
  ...OWN_MEASURES.map(ownFeature),
  ...MEASURES.flatMap(measureFeatures),
  ...PLACES.flatMap(([scope, place]) => [
    feature(
      `${scope}.blocks`,
      `The number of blocks in ${place}`,
      ({ scopes }) =>
        (block) =>
          sizeOf(scopes[scope][block]),
    ),
    feature(`${scope}.share`, `How much of the page ${place} makes up`, ({ scopes, shareOf }) => (block) => {
      const { firstBlock, endBlock } = scopes[scope][block]
      return shareOf(firstBlock, endBlock)
    }),
  ]),
  feature(
    'repeats',
    'How many items like its own stand side by side',
    ({ scopes }) =>
      (block) =>
        scopes.repeats[block],
  ),
]
