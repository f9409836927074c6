import { getDomain } from 'tldts'
import type { Page } from '../page/page.ts'
import type { WordLists } from './lexicon/word-lists.ts'

const SOCIAL_HOSTS =
  /(?:^|\.)(?:facebook|twitter|x|instagram|linkedin|pinterest|youtube|tiktok|reddit|whatsapp|t|tumblr|vk|weibo|threads|bsky|flipboard|plus\.google)\.(?:com|me|net|app)$/
const INDEX_PATHS =
  /\/(?:tags?|topics?|category|categories|tagged|label|section|archives?|page|c|collections)\/[^/]*\/?$|\/\d{4}\/\d\d\/?$/
const PERSON_PATHS = /\/(?:authors?|users?|u|members?|profiles?|people|by)\//
const SERVICE_PATHS =
  /about|contact|privacy|terms|legal|cookie|help|faq|careers|login|signin|signup|register|account|sitemap|impressum|feed|rss/
const CAMPAIGN = /[?&](?:utm_(?:campaign|medium)|[a-z_]*(?:campaign|promo|cmpid|icid|intcmp)\w*)=/
const ADDRESS = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#)?/
const LONGEST_ADDRESS = 400

/** What a link's address says about it, set against the page's own. */
export interface LinkFacts {
  /** Host and path, to tell when two links lead to the same page. */
  target: string
  /** It stays on this page, or only runs a script. */
  local: boolean
  outside: boolean
  ad: boolean
  /** It is tagged so that a campaign's clicks can be counted. */
  campaign: boolean
  social: boolean
  /** It leads up to the home page or a section that holds this page. */
  upward: boolean
  /** A tag, category or archive. */
  index: boolean
  person: boolean
  service: boolean
  /** It is built like this page's own address. */
  sibling: boolean
  /** It ends in a long title or a number, as the address of one story or product does. */
  item: boolean
  depth: number
  query: boolean
}

export interface OwnAddress {
  host: string
  domain: string
  steps: string[]
  item: boolean
}

const stepsOf = (path: string): string[] =>
  path.split('/').filter((step) => step && !/^(index|default)\.\w+$/.test(step))

const namesItem = (path: string): boolean => /\d{5}|(?:[-_][^-_/]+){3}|\/20\d\d\/.*[a-z]/.test(path)

/** A page saved without its address often states it in its head. */
function statedAddress({ nodes }: Page): string {
  for (const { tag, attrs } of nodes) {
    if (tag === 'link' && attrs.rel === 'canonical' && attrs.href) return attrs.href
    if (tag === 'meta' && attrs.property === 'og:url' && attrs.content) return attrs.content
  }
  return ''
}

const partsOf = (address: string): (string | undefined)[] =>
  ADDRESS.exec(address.slice(0, LONGEST_ADDRESS).trim().toLowerCase()) ?? []

export function ownAddress(page: Page): OwnAddress {
  const [, , host = '', path = '', query = ''] = partsOf(/^https?:/.test(page.url) ? page.url : statedAddress(page))
  return {
    host,
    domain: getDomain(host, { allowPrivateDomains: true }) ?? host,
    steps: stepsOf(path),
    item: namesItem(path) || /id=\d/.test(query),
  }
}

/** A test of host and path against the lists in the settings. */
export function adFinder({ adHosts, adPaths }: WordLists): (host: string, path: string) => boolean {
  const literal = (text: string): string => text.replace(/[^\w]/g, '\\$&')
  const anyOf = (list: string[]): string => list.map(literal).join('|') || '(?!)'
  const hosts = new RegExp(`(?:^|\\.)(?:${anyOf(adHosts)})(?:\\.|$)`)
  const paths = new RegExp(anyOf(adPaths))
  return (host, path) => hosts.test(host) || paths.test(path)
}

export function readLink(address: string, own: OwnAddress, isAd: ReturnType<typeof adFinder>): LinkFacts {
  const [, scheme = 'http', host = '', path = '', query = '', hash] = partsOf(address)
  const web = scheme.startsWith('http')
  const outside = web && !!host && !!own.domain && !`.${host}`.endsWith(`.${own.domain}`)
  const steps = web ? stepsOf(path) : []
  const inside = web && !outside && !!(host || path)
  let shared = 0
  while (shared < steps.length && steps[shared] === own.steps[shared]) shared++
  const self = inside && shared === steps.length && shared === own.steps.length
  const item = web && (namesItem(path) || /id=\d/.test(query))
  return {
    target: outside ? host + path : path + query,
    local: scheme === 'javascript' || (web && !host && !path && !query) || (self && (!!hash || (shared > 0 && !query))),
    outside,
    ad: web && isAd(outside || !own.domain ? host : '', path + query),
    campaign: CAMPAIGN.test(query),
    social: outside && SOCIAL_HOSTS.test(host),
    upward: inside && !query && shared === steps.length && (shared < own.steps.length || !shared),
    index: inside && INDEX_PATHS.test(path),
    person: inside && PERSON_PATHS.test(path),
    service: !item && SERVICE_PATHS.test(path),
    sibling: inside && !self && steps.length === own.steps.length && (shared > 0 || item) && item === own.item,
    item,
    depth: steps.length,
    query: !!query,
  }
}
