import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { groupBy } from '../../engine/group-by.ts'
import type { Page } from '../../engine/page/page.ts'
import { parsePage } from '../../engine/page/parse.ts'
import { pathFinder } from '../../engine/page/paths.ts'
import { type PageTemplate, templateOfPage } from '../../engine/webs/create.ts'
import { destinationsOf, type Hpt, type HptElement, type HptRegion } from '../../engine/webs/hpt.ts'
import { createTemplate, nodeOfLink } from '../../engine/webs/mark.ts'
import {
  type Group,
  groupOf,
  type Link,
  linkCount,
  linksIn,
  type TemplateTree,
  templateTreeOf,
  upFrom,
} from '../../engine/webs/template-tree.ts'

export const KINDS = ['same design', 'redesigned', 'region gone'] as const

/** A template, a page to apply it to, and the right answer. */
export interface Pair {
  site: string
  name: string
  kind: (typeof KINDS)[number]
  /** `official` pairs are the scorer's. The others are made from the same pages, for fitting and as harder tests. */
  origin: 'official' | 'other versions' | 'restyled' | 'removed'
  template: TemplateTree
  destination: HptElement
  /** The template and today's page themselves, for the pairs of real versions. */
  real?: { hpt: Hpt; page: PageTemplate }
  today: TemplateTree
  wanted: Set<string>
}

export function linkF1(found: Set<string>, wanted: Set<string>): number {
  const shared = [...found].filter((url) => wanted.has(url)).length
  return found.size + wanted.size ? (2 * shared) / (found.size + wanted.size) : 1
}

/** The smallest part of a page that has all the addresses, with one link for each. */
function goldGroup(tree: TemplateTree, wanted: Set<string>): Group | undefined {
  const [place] = tree.places
    .filter((one) => one.children.length && linkCount(one) >= wanted.size)
    .filter(
      (one) => new Set(linksIn(tree, one).flatMap(({ url }) => (wanted.has(url) ? url : []))).size === wanted.size,
    )
    .sort((a, b) => linkCount(a) - linkCount(b))
  if (!place || wanted.size < 2) return undefined
  const byAddress = groupBy(
    linksIn(tree, place).filter(({ url }) => wanted.has(url)),
    ({ url }) => url,
  )
  const fullest = (links: Link[]) => links.reduce((best, link) => (link.text.length > best.text.length ? link : best))
  return groupOf([...byAddress.values()].map(fullest).sort((a, b) => a.index - b.index))
}

/** The page as a site would leave it after dropping the region, with its box and heading. */
function removed(hpt: Hpt, wanted: Set<string>): TemplateTree | undefined {
  const copy = structuredClone(hpt)
  const tree = templateTreeOf(copy)
  const group = goldGroup(tree, wanted)
  if (!group) return undefined
  const box = upFrom(group.container).findLast((place) => linkCount(place) <= linkCount(group.container) + 2)
  if (!box?.parent) return undefined
  const { children } = box.parent.element as HptRegion
  const heading = /^h\d/.test(box.parent.children[box.at - 1]?.step ?? '') ? 1 : 0
  children.splice(box.at - heading, 1 + heading)
  const after = templateTreeOf(copy)
  const twin = goldGroup(after, wanted)
  // A second copy of the list, such as a menu for phones, would be a right answer.
  return twin && linkCount(twin.container) <= 3 * wanted.size ? undefined : after
}

/** The page with other class names and ids, other tags for its lists and boxes, and some wrappers more or fewer. */
function restyled(hpt: Hpt, seed: number): TemplateTree {
  const hash = (text: string) =>
    [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, seed)
  const rename = (names = '') =>
    names
      .split(' ')
      .map((name) => `c${hash(name).toString(36).replace(/\d/g, 'x')}`)
      .join(' ')
  const tags: Record<string, string> =
    seed % 2 ? { ul: 'div', ol: 'div', li: 'div', section: 'div' } : { article: 'div', h2: 'h3', ol: 'ul' }
  let id = 1e6
  const change = (element: HptElement): HptElement => {
    if (element.kind !== 'region')
      return element.kind === 'static' ? { ...element, class: rename(element.class) } : element
    const { tag, html } = element
    const children = element.children.map(change)
    const dice = hash(tag + (html.class ?? '').split(' ')[0]) % 4
    if (dice === 0 && tag === 'div' && children.length === 1) return children[0]
    const own = { class: rename(html.class ?? tag) }
    const inner: HptElement[] =
      dice === 1
        ? [{ kind: 'region', id: id++, tag: 'div', html: { class: rename(`in${own.class}`) }, children }]
        : children
    return { ...element, tag: tags[tag] ?? tag, html: own, children: inner }
  }
  return templateTreeOf({ ...hpt, root: change(hpt.root) as HptRegion })
}

interface Gold {
  url: string
  versions: { file: string; redesign: boolean }[]
  regions: { name: string; marked: string[]; links: string[][] }[]
}

export function* pairsOf(folder: string, sites = readdirSync(folder)): Generator<Pair> {
  for (const site of sites) {
    const { url, versions, regions }: Gold = JSON.parse(readFileSync(join(folder, site, 'gold.json'), 'utf8'))
    const pages: Page[] = versions.map(({ file }) => parsePage(readFileSync(join(folder, site, file), 'utf8'), url))
    const made = pages.map((page) => templateOfPage(page))
    const trees = made.map(({ hpt }) => templateTreeOf(hpt))
    for (const [number, region] of regions.entries()) {
      const golds = region.links.map((links) => new Set(links.map((href) => new URL(href, url).href)))
      for (const from of new Set([0, versions.length >> 1, versions.length - 1])) {
        const marks = from
          ? goldGroup(trees[from], golds[from])?.links.map((link) => nodeOfLink(made[from], link))
          : (region.marked.map(pathFinder(pages[0])) as number[])
        if (!marks) continue
        const { hpt } = createTemplate(pages[from], marks)
        const common = { site, template: templateTreeOf(hpt), destination: destinationsOf(hpt)[0] }
        for (const [to, wanted] of golds.entries()) {
          if (to === from) continue
          const name = `${site} v${from}→v${to} (${region.name})`
          const kind = !wanted.size
            ? 'region gone'
            : versions[to].redesign || versions[from].redesign
              ? 'redesigned'
              : 'same design'
          yield {
            ...common,
            name,
            kind,
            origin: from ? 'other versions' : 'official',
            today: trees[to],
            wanted,
            real: { hpt, page: made[to] },
          }
          if (!wanted.size || (to + from + number) % 2) continue
          yield {
            ...common,
            name,
            kind: 'redesigned',
            origin: 'restyled',
            today: restyled(made[to].hpt, to + 7 * number),
            wanted,
          }
          const without = removed(made[to].hpt, wanted)
          if (!without) continue
          const today =
            (to + from + number) % 6 ? without : restyled({ id: 0, root: without.places[0].element as HptRegion }, to)
          yield { ...common, name, kind: 'region gone', origin: 'removed', today, wanted: new Set() }
        }
      }
    }
  }
}
