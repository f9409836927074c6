import { HOLDINGS } from '../hpt.ts'

// The one description of HPTL. The schema, the reader, the writer and the editor's help all come from it.

export const HPTL_VERSION = 2

export type ValueType =
  'string' | 'count' | 'seconds' | 'fraction' | 'boolean' | 'address' | 'ids' | 'words' | 'holding' | 'dateTime'

export interface AttributeRule {
  name: string
  type: ValueType
  help: string
  required?: true
}

interface ElementRule {
  help: string
  attributes: AttributeRule[]
  children: string[]
}

export const CHOICES: Partial<Record<ValueType, readonly string[]>> = { boolean: ['true', 'false'], holding: HOLDINGS }

const optional = (name: string, type: ValueType, help: string): AttributeRule => ({ name, type, help })
const required = (name: string, type: ValueType, help: string): AttributeRule => ({ name, type, help, required: true })

const ID = required(
  'id',
  'count',
  'Identifies the element in its template. Element 14 of template 12 has the address 12.14.',
)
const VERSION = optional('version', 'count', 'The version of HPTL: 2 for a template with a salt, and otherwise 1.')

const INTEREST = [
  optional('isDestination', 'boolean', 'True if the person wants this element. Only destinations are retrieved.'),
  optional('name', 'string', 'What the destination is called in lists. A heading like it helps to find the region.'),
  optional('holds', 'holding', 'What to retrieve: its links, its text, or the article (the longest text segment).'),
  optional('pinned', 'boolean', 'True for a destination that was chosen on purpose. It never lapses.'),
  optional('visits', 'count', 'How many times the person has visited it.'),
  optional('timeSpent', 'seconds', 'Seconds spent on it per visit, low-pass filtered.'),
  optional('frequency', 'fraction', 'Its share of the visits to the destinations of this template, from 0 to 1.'),
  optional('recency', 'fraction', '1 after a visit; less after each session without one. At 0 the destination lapses.'),
  optional('nextElement', 'address', 'The element that its links lead to, such as 12.14.'),
  optional('equivalentTo', 'address', 'The primary element that this one repeats. Interest is recorded there.'),
]

const html = (name: string): AttributeRule => optional(name, 'string', `The HTML element's ${name} attribute.`)

export const HTML_ATTRIBUTES = [
  optional('htmlId', 'string', "The HTML element's id attribute."),
  ...'class role aria-label width height align rowspan colspan bgcolor'.split(' ').map(html),
  optional('data', 'string', 'Its short data-* attributes, as in "area=most-read".'),
]

/** The tags that have an element of their own name. Any other is a REGION with a `tag`. */
export const REGION_NAMES = (
  'BODY HEADER FOOTER NAV MAIN ASIDE SECTION ARTICLE DIV SPAN TABLE THEAD TBODY TFOOT TR TD TH UL OL LI DL DT DD ' +
  'P PRE BLOCKQUOTE H1 H2 H3 H4 H5 H6 FIGURE FIGCAPTION FORM DETAILS SUMMARY'
).split(' ')

const REGIONS = [...REGION_NAMES, 'REGION']

const region = (help: string, own: AttributeRule[]): ElementRule => ({
  help,
  attributes: [
    ID,
    ...own,
    optional('contains', 'ids', 'The ids of the destinations inside this region, with spaces between them.'),
    optional(
      'pruned',
      'boolean',
      'True once something is deleted from this region. Visits then add only destinations.',
    ),
    ...INTEREST,
    ...HTML_ATTRIBUTES,
  ],
  children: [...REGIONS, 'STATIC', 'DYNAMIC'],
})

export const GRAMMAR: Record<string, ElementRule> = {
  HPT: {
    help: 'An HTML Page Template: the layout of a page, its content, and what the person wants from it.',
    attributes: [
      VERSION,
      required('id', 'count', 'Identifies the template in its personal web.'),
      optional('url', 'string', 'The address of the page.'),
      optional('title', 'string', 'The title of the page.'),
      optional('shared', 'boolean', 'True if the template stands for all article pages of one kind.'),
      optional('salt', 'string', 'Texts, addresses and words that start with ~ are hashed with this salt.'),
    ],
    children: REGIONS,
  },
  ...Object.fromEntries(
    REGION_NAMES.map((name) => [name, region(`A region: an HTML ${name.toLowerCase()} element.`, [])]),
  ),
  REGION: region('A region of any other HTML tag.', [required('tag', 'string', 'The HTML tag.')]),
  STATIC: {
    help: 'Content that has not been seen to change.',
    attributes: [
      ID,
      optional('text', 'string', 'Its text.'),
      optional('links', 'words', 'The addresses that it links to, with spaces between them.'),
      optional('images', 'words', 'The addresses of its pictures, with spaces between them.'),
      html('class'),
      ...INTEREST,
    ],
    children: [],
  },
  DYNAMIC: {
    help: 'Content that changes, described by what to expect of it.',
    attributes: [
      ID,
      required('numLinks', 'count', 'The number of links when it was last seen.'),
      required('numLines', 'count', 'The number of lines when it was last seen.'),
      required('numChars', 'count', 'The number of characters when it was last seen.'),
      required('numImages', 'count', 'The number of pictures when it was last seen.'),
      ...INTEREST,
      optional('seen', 'dateTime', 'When the samples were taken.'),
      optional('signature', 'words', 'The semantic signature: its most telling words.'),
    ],
    children: ['SAMPLE'],
  },
  SAMPLE: {
    help: 'A link as it was last seen. Retrieval looks for links like the wanted samples and unlike the others.',
    attributes: [
      optional('wanted', 'boolean', 'False for a kind of link to leave out, such as tags or bylines.'),
      optional('text', 'string', 'The text of the link.'),
      required('href', 'string', 'Its address.'),
      required('path', 'string', 'The tags and classes from the region down to the link, as in "li.story > a".'),
    ],
    children: [],
  },
  WEB: {
    help: 'The index of a personal web.',
    attributes: [VERSION, required('id', 'string', 'Identifies the web.'), required('name', 'string', 'Its name.')],
    children: ['ENTRY'],
  },
  ENTRY: {
    help: 'An entry point. Its first template is that of the page where browsing starts.',
    attributes: [
      required('title', 'string', 'What it is called in lists.'),
      optional('source', 'string', 'The id of the web that it was imported from.'),
    ],
    children: ['TEMPLATE'],
  },
  TEMPLATE: {
    help: 'A template of the entry point.',
    attributes: [required('file', 'string', 'The name of its file, beside the index.')],
    children: [],
  },
}
