import { LEFT_OUT_KEY, NONE_KEY } from '../scheme/keys.ts'
import { hasPaperCategories } from '../scheme/paper-names.ts'
import { PAPER_SCHEME } from '../scheme/paper-scheme.ts'
import type { CategoryDefinition, Scheme } from '../scheme/scheme.ts'
import type { History } from './history.ts'

export interface GuideVersion {
  /** From 1, which is made from the scheme as it is now. */
  version: number
  /** Markdown. */
  text: string
  labeller?: string
  time?: string
}

const EXAMPLES = new Map([
  [
    'content',
    [
      'An article, with its headline, date, pictures, captions and tables',
      'A product: name, price, pictures, description, reviews',
      'The posts of a thread, or the body of a manual',
      'On a front, listing or search page, the main run of items',
    ],
  ],
  ['related', ['Most read, latest posts, recommendations', 'Previous and next article', "The article's own tags"]],
  [
    'navigation',
    [
      'Logo, menus, breadcrumbs, paging, table of contents',
      'Footer, legal lines, cookie notices, boxes about the site',
      'Buttons that share, follow or open a menu',
    ],
  ],
  [
    'advertisement',
    [
      'Banners and ad frames, with their captions',
      'Sponsored items and affiliate boxes',
      'Appeals to subscribe or to install an app',
    ],
  ],
  [
    'form',
    ['Search, sign-in, newsletter and comment boxes', 'Polls, filters and sorting', 'Size, quantity and add to basket'],
  ],
])

/** Users' text stays text in Markdown. */
const escaped = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_[\]<>#&|~]|^[-+]|(?<=^\d+)[.)]/g, '\\$&')

const listOf = (items: string[]): string => items.map((item) => `- ${item}`).join('\n')

const keyName = (key: string): string => key.toUpperCase().replace('SHIFT', 'Shift')

/** The paper's examples go with its lines. They name things, such as cookie notices, that a study may class apart. */
function sectionOn({ id, name, title, key, guide }: CategoryDefinition): string[] {
  const isPapers = PAPER_SCHEME.categories.some((paper) => paper.id === id && paper.guide === guide)
  const heading = [keyName(key), escaped(title ?? name)].filter(Boolean).join(' ')
  return [`## ${heading}`, escaped(guide), listOf((isPapers && EXAMPLES.get(id)) || [])]
}

function builtInGuide(scheme: Scheme): string {
  const hasOwn = scheme.categories.some(({ id }) => !EXAMPLES.has(id))
  const hasPapers = scheme.categories.some(({ id }) => EXAMPLES.has(id))
  const leaveOut = `**Leave out** (${keyName(LEFT_OUT_KEY)})`
  const advice = [
    scheme.sparse
      ? `Label every instance: on a finished page, all the rest has no category. **No category** (${NONE_KEY}) rejects a prediction.`
      : 'Label the whole region first, then its exceptions.',
    ...(hasOwn && hasPapers
      ? ['Where one of the study’s own categories fits, it goes before the examples above.']
      : []),
    `Give ${hasOwn || scheme.sparse ? '' : 'readers’ comments, and '}anything you cannot tell ${leaveOut}. It counts in no training, score or agreement.`,
    'Flag the page with a note, and add what you decide to this guide.',
  ]
  const parts = [
    '# Labelling guide',
    `Ask what a thing is there to do **on this page**.${hasPaperCategories(scheme) ? ' A list of stories is content on a front page, and related beside an article.' : ''}`,
    ...scheme.categories.flatMap(sectionOn),
    '## When in doubt',
    listOf(advice),
  ]
  return `${parts.filter(Boolean).join('\n\n')}\n`
}

/** Oldest first; the last is in force. A label was given under the last version before its time. */
export function guideVersions(history: History, scheme: Scheme = PAPER_SCHEME): GuideVersion[] {
  const edited = history.changes('guide').map(({ text, labeller, time }) => ({ text, labeller: labeller.name, time }))
  return [{ text: builtInGuide(scheme) }, ...edited].map((guide, index) => ({ version: index + 1, ...guide }))
}
