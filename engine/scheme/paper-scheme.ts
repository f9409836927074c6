import type { Category } from './categories.ts'
import type { Scheme } from './scheme.ts'

/** The paper's five functional categories. */
export const ROLES = ['content', 'related', 'navigation', 'advertisement', 'form'] as const

/** The same, as the names of the default scheme. */
export const CATEGORIES: readonly Category[] = ROLES

/** What a block is to handhelds, templates and `extract`, whatever a scheme calls it. */
export type Role = (typeof ROLES)[number]

export type ByRole<T> = Record<Role, T>

const DEFINITIONS: ByRole<[title: string, colour: string, guide: string]> = {
  content: ['Content', '#0072b2', 'The reason to visit the page.'],
  related: ['Related links', '#009e73', 'Links to other particular stories or items.'],
  navigation: ['Navigation', '#cc79a7', 'Whatever frames the site or gets the reader around it.'],
  advertisement: ['Advertisement', '#d55e00', 'Anything paid for or promotional, the site’s own offers included.'],
  form: ['Form', '#e8c500', 'Where the reader enters something.'],
}

export const PAPER_SCHEME: Scheme = {
  name: 'CategoryRank',
  sparse: false,
  categories: ROLES.map((name, index) => {
    const [title, colour, guide] = DEFINITIONS[name]
    return { id: name, merged: [], name, title, colour, key: `${index + 1}`, guide, role: name }
  }),
}
