import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { groupBy } from '../../engine/group-by.ts'
import { parsePage } from '../../engine/page/parse.ts'
import { pathFinder } from '../../engine/page/paths.ts'
import { templateOfPage } from '../../engine/webs/create.ts'
import { createTemplate, nodeOfLink } from '../../engine/webs/mark.ts'
import {
  type Group,
  groupOf,
  type Link,
  linkCount,
  linksIn,
  type TemplateTree,
  templateTreeOf,
} from '../../engine/webs/template-tree.ts'
import type { Pair } from './lessons.ts'

interface Gold {
  url: string
  versions: { file: string; redesign: boolean }[]
  regions: { name: string; marked: string[]; links: string[][] }[]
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

/** Each region of a site's first version against the later ones, and of its last version against the earlier ones. */
export function* realPairs(folder: string, sites = readdirSync(folder)): Generator<Pair> {
  for (const site of sites) {
    const { url, versions, regions }: Gold = JSON.parse(readFileSync(join(folder, site, 'gold.json'), 'utf8'))
    const pages = versions.map(({ file }) => parsePage(readFileSync(join(folder, site, file), 'utf8'), url))
    const made = pages.map((page) => templateOfPage(page))
    const trees = made.map(({ hpt }) => templateTreeOf(hpt))
    for (const region of regions) {
      const golds = region.links.map((links) => new Set(links.map((href) => new URL(href, url).href)))
      for (const from of [0, versions.length - 1]) {
        const marks = from
          ? goldGroup(trees[from], golds[from])?.links.map((link) => nodeOfLink(made[from], link))
          : (region.marked.map(pathFinder(pages[0])) as number[])
        if (!marks) continue
        const { hpt } = createTemplate(pages[from], marks)
        const template = templateTreeOf(hpt)
        for (const [to, wanted] of golds.entries()) {
          if (to === from) continue
          yield {
            site,
            name: `${site} v${from}→v${to} (${region.name})`,
            origin: from ? 'backward' : 'forward',
            redesigned: versions[to].redesign || versions[from].redesign,
            template,
            today: trees[to],
            wanted,
            real: { hpt, page: made[to] },
          }
        }
      }
    }
  }
}
