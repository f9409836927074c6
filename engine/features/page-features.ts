import type { BlockFacts } from './block-facts.ts'
import { type PhraseKind, phraseBit } from './lexicon/phrases.ts'
import { type Feature, feature, type Survey } from './survey.ts'

const THREAD = /forum|community|discuss|\/(t|threads?|topic|questions|boards?)\//i

const countSaying = (facts: BlockFacts[], kind: PhraseKind): number => {
  const bit = phraseBit(kind)
  return facts.filter(({ phrases }) => phrases & bit).length
}

const ofPage = (name: string, description: string, read: (survey: Survey) => number): Feature =>
  feature(`page.${name}`, description, (survey) => {
    const value = read(survey)
    return () => value
  })

/** What kind of page it is. They are coarse, so that a tree cannot tell one training page from another by them. */
export const PAGE_FEATURES: Feature[] = [
  ofPage('depth', 'How deep in its site the page lies', ({ own }) => (own.domain ? Math.min(2, own.steps.length) : -1)),
  ofPage('item', 'The page’s address naming one story or product', ({ own }) => +own.item),
  ofPage('prose', 'How much prose the page has', ({ prose, facts }) =>
    Math.round(Math.log2(1 + prose(0, facts.length) / 500)),
  ),
  ofPage('core', 'How much of the main text is prose', ({ prose, core }) =>
    Math.round(Math.log2(1 + prose(core.firstBlock, core.endBlock) / (10 * (core.endBlock - core.firstBlock) || 1))),
  ),
  ofPage(
    'article',
    'The page calling itself an article',
    ({ segmented }) =>
      +segmented.page.nodes.some(
        ({ tag, attrs }) => tag === 'meta' && attrs.property === 'og:type' && attrs.content === 'article',
      ),
  ),
  ofPage('main', 'The page marking its main part', ({ cue }) => +cue('mainTag').some(Boolean)),
  ofPage('era', 'How recent the page’s markup is', ({ segmented: { page }, cue }) => {
    const fits = page.nodes.some(({ tag, attrs }) => tag === 'meta' && attrs.name === 'viewport')
    return (
      +fits +
      +page.nodes.some(({ tag }) => tag === 'svg') +
      +(cue('navTag').some(Boolean) || cue('footerTag').some(Boolean))
    )
  }),
  ofPage('shop', 'How many prices the page shows', ({ facts }) =>
    Math.round(Math.log2(1 + countSaying(facts, 'price')) / 2),
  ),
  ofPage(
    'product',
    'The page offering one thing for sale',
    ({ facts }) => +[1, 2, 3].includes(countSaying(facts, 'buy')),
  ),
  ofPage(
    'thread',
    'The page being a discussion',
    ({ own, segmented: { page } }) => +THREAD.test(`${own.host}/${own.steps[0]}/ ${page.title}`),
  ),
  ofPage('layout', 'The page having a layout', ({ segmented }) => +segmented.page.hasLayout),
]
