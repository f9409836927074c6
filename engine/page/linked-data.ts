import { withoutCredentials } from './credentials.ts'

/** What a page's JSON-LD says of the page itself. Each text is as written, entities and all. */
export interface LinkedData {
  headline?: string
  authors?: string[]
  published?: string
  language?: string
  site?: string
  description?: string
  image?: string
  /** Present if the page is a forum's thread, or a question with its answers. */
  forum?: true
  /** The numbers that it states, such as a price, each after its name. */
  numbers?: [name: string, value: string][]
}

type Thing = Record<string, unknown>

export const LINKED_DATA_LIMITS = { scripts: 20, characters: 500_000 }
export const MOST_AUTHORS = 50
const MOST_THINGS = 200
const LONGEST_VALUE = 1000
const MOST_NUMBERS = 40
const NUMBER = /^\d[\d.,]{0,11}$/
const WORK = /Article|Posting|^(Blog|Report|Recipe|Review|HowTo|Question|PodcastEpisode|CreativeWork)$/
export const FORUM_TYPE = /\b(?:DiscussionForumPosting|QAPage)\b/
const PAGE = /Page$/

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value])
const isThing = (value: unknown): value is Thing => typeof value === 'object' && value !== null
const isA = (thing: Thing, type: RegExp): boolean =>
  listOf(thing['@type']).some((name) => typeof name === 'string' && type.test(name))

/** Only what stands at the top or is called the main entity: the rest are comments, reviews and other pages. */
function thingsIn(value: unknown, depth = 0): Thing[] {
  if (depth > 3) return []
  return listOf(value)
    .slice(0, MOST_THINGS)
    .filter(isThing)
    .flatMap((thing) => [thing, ...thingsIn(thing['@graph'], depth + 1), ...thingsIn(thing.mainEntity, depth + 1)])
}

function numbersIn(value: unknown, name = '', depth = 0): [string, string][] {
  if (!isThing(value)) return NUMBER.test(String(value)) && /^[a-z]{1,40}$/i.test(name) ? [[name, String(value)]] : []
  if (depth > 4) return []
  const inner = Object.entries(value).slice(0, MOST_NUMBERS)
  return inner.flatMap(([key, item]) => numbersIn(item, Array.isArray(value) ? name : key, depth + 1))
}

function parsed(script: string): unknown {
  try {
    // Sites often leave line breaks inside strings.
    return script.length > LINKED_DATA_LIMITS.characters ? undefined : JSON.parse(script.replace(/[\n\r\t]/g, ' '))
  } catch {
    return undefined
  }
}

/** The little that a page keeps of its JSON-LD scripts, to be spread into it. */
export function linkedDataOf(scripts: string[]): { linkedData?: LinkedData } {
  const things = scripts.slice(0, LINKED_DATA_LIMITS.scripts).flatMap((script) => thingsIn(parsed(script)))
  const byId = new Map(things.filter((thing) => thing['@id']).map((thing) => [thing['@id'], thing]))
  const texts = (value: unknown, key = 'name'): string[] =>
    listOf(value)
      .slice(0, MOST_AUTHORS)
      .flatMap((item) => {
        const text = isThing(item) ? (item[key] ?? item['@value'] ?? byId.get(item['@id'])?.[key]) : item
        return typeof text === 'string' && text.trim() && text.length <= LONGEST_VALUE ? withoutCredentials(text) : []
      })
  const isAside = (thing: Thing): boolean => isA(thing, /^(Question|Review)$/)
  const works = things.filter((thing) => isA(thing, WORK) && (thing.author || thing.datePublished || thing.headline))
  const hasProduct = things.some((thing) => isA(thing, /^(Product|FAQPage)$/))
  const own = works.filter((thing) => !(hasProduct && isAside(thing)))
  // Many works with headlines of their own are a list of other pages.
  const isList = new Set(own.map(({ headline }) => headline).filter(Boolean)).size > 2
  const subjects = [...(isList ? [] : own), ...things.filter((thing) => isA(thing, PAGE))]
  const all = (field: string, key?: string, among = subjects): string[] | undefined =>
    among.map((thing) => texts(thing[field], key)).find((found) => found.length > 0)
  const sites = things.filter((thing) => isA(thing, /^WebSite$/))
  const numbers = numbersIn(things).slice(0, MOST_NUMBERS)
  const found = Object.entries({
    headline: all('headline')?.[0],
    authors: all('author'),
    published: (all('datePublished') ?? all('dateCreated'))?.[0],
    language: all('inLanguage', 'alternateName')?.[0],
    site: (all('name', 'name', sites) ?? all('publisher'))?.[0],
    description: all('description')?.[0],
    image: all('image', 'url')?.[0],
    numbers: numbers.length > 0 && numbers,
    forum: things.some((thing) => isA(thing, FORUM_TYPE)),
  }).filter(([, value]) => value)
  return found.length > 0 ? { linkedData: Object.fromEntries(found) } : {}
}
