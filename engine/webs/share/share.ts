import { withoutCredentials } from '../../page/credentials.ts'
import { type Annotated, clearInterest, destinationsOf, elementsOf, type Hpt, holdingOf } from '../hpt.ts'
import { blank } from '../record/forget.ts'
import { type EntryPoint, nextTemplate, type PersonalWeb, tidyWeb } from '../web.ts'
import { Hashes } from './hashes.ts'
import { type Rewriting, rewriteStrings } from './strings.ts'

const READABLE: Rewriting = { text: withoutCredentials, address: withoutCredentials, word: (word) => word }

function dropNotes(part: Annotated): void {
  delete part.notes
  delete part.closingNotes
}

/** A copy for other people, in which only the structure, the page's address and the destinations can be read. */
export function hashedTemplate({ id, url, shared, root, salt: earlierSalt }: Hpt, newSalt: string): Hpt {
  const salt = earlierSalt ?? newSalt
  const hpt: Hpt = { id, salt, root: structuredClone(root), ...(shared && { shared }) }
  // An article template's address and own content are those of the last article that was read.
  const address = shared ? URL.parse('/', url)?.href : url
  if (address) hpt.url = withoutCredentials(address)
  if (shared && destinationsOf(hpt).every((element) => holdingOf(element) === 'article')) blank(hpt.root)
  const hashes = new Hashes(salt)
  const hashing: Rewriting = {
    text: (text) => hashes.text(text),
    address: (link) => hashes.address(link),
    word: (word) => hashes.word(word),
    // An article's classes often name its topics and its author.
    className: shared ? (name) => hashes.word(name) : undefined,
  }
  for (const element of elementsOf(hpt.root)) {
    dropNotes(element)
    if (!element.isDestination) clearInterest(element)
    if (element.name) element.name = withoutCredentials(element.name)
    if (element.kind === 'dynamic') {
      delete element.seen
      element.samples.forEach(dropNotes)
      if (element.holds === 'article') delete element.signature
    }
    rewriteStrings(element, element.kind === 'static' && element.isDestination ? READABLE : hashing)
  }
  return hpt
}

function hashedEntry(web: PersonalWeb, { title, templates }: EntryPoint): EntryPoint {
  const ledTo = new Set(templates.flatMap(destinationsOf).map((destination) => nextTemplate(web, destination)))
  // Any other template only tells that its page was once visited.
  const kept = templates
    .filter((hpt, at) => !at || ledTo.has(hpt) || destinationsOf(hpt).length)
    .map((hpt) => hashedTemplate(hpt, web.id))
  const hosts = new Set(kept.filter(({ shared }) => !shared).map(({ url = '' }) => URL.parse(url)?.host))
  for (const hpt of kept.slice(1)) if (hpt.shared && !hosts.has(URL.parse(hpt.url ?? '')?.host)) delete hpt.url
  kept[0].title = withoutCredentials(title)
  return { title: kept[0].title, templates: kept }
}

/** The web as it is exported or published. Its random id is the salt, so an unchanged web gives the same files. */
export function hashedWeb(web: PersonalWeb): PersonalWeb {
  const hashed = { id: web.id, name: web.name, entryPoints: web.entryPoints.map((entry) => hashedEntry(web, entry)) }
  tidyWeb(hashed)
  return hashed
}

export interface Readable {
  name: string
  entryPoints: { id: number; title: string; texts: string[]; addresses: string[] }[]
}

/** The text and addresses that can be read in `hashedWeb(web)`. */
export function readableIn(web: PersonalWeb): Readable {
  const entryPoints = hashedWeb(web).entryPoints.map(({ title, templates }) => {
    const destinations = templates.flatMap(destinationsOf)
    const statics = destinations.filter((element) => element.kind === 'static')
    const texts = [...destinations.flatMap(({ name }) => name ?? []), ...statics.flatMap(({ text }) => text ?? [])]
    const addresses = [
      ...templates.flatMap(({ url }) => url ?? []),
      ...statics.flatMap(({ links = [], images = [] }) => [...links, ...images]),
    ]
    return { id: templates[0].id, title, texts: [...new Set(texts)], addresses: [...new Set(addresses)] }
  })
  return { name: web.name, entryPoints }
}
