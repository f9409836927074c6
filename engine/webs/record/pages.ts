import type { Page } from '../../page/page.ts'
import { collapseSpace } from '../../page/tags.ts'
import { addressKey, pageAddress } from '../address.ts'
import { bagOf, overlap } from '../bag.ts'
import { type PageTemplate, templateOfPage } from '../create.ts'
import { elementsOf, type Hpt } from '../hpt.ts'
import type { Judged } from '../judged.ts'
import { withoutNumbers } from '../relocate/likeness.ts'
import { revealed } from '../share/reveal.ts'
import { stepOf } from '../template-tree.ts'
import { type EntryPoint, type PersonalWeb, templatesOf, unusedTemplateId } from '../web.ts'
import { markArticle } from './article-mark.ts'
import { setEquivalences } from './equivalence.ts'
import { templateUpdate, type UpdateOptions } from './update.ts'

/** Article pages are of one kind if their markup overlaps this much. */
const SAME_KIND = 0.6
/** Past this many kinds, as behind a list of links to other sites, the nearest kind is reused. */
const MAX_KINDS = 8

function ownAmong(templates: Hpt[], url: string): Hpt | undefined {
  const key = addressKey(pageAddress(url))
  return templates.find((hpt) => !hpt.shared && addressKey(hpt.url ?? '') === key)
}

/** The template of the entry point that starts at this very page. */
export function entryPageAt(web: PersonalWeb, url: string): Hpt | undefined {
  return ownAmong(
    web.entryPoints.map(({ templates }) => templates[0]),
    url,
  )
}

/** The template of this very page, preferably in `entry`, or else that of its own entry point. */
export function templateAt(web: PersonalWeb, url: string, entry?: EntryPoint): Hpt | undefined {
  return ownAmong(entry?.templates ?? [], url) ?? entryPageAt(web, url) ?? ownAmong(templatesOf(web), url)
}

/** Brings a template of `entry` up to date with its page. */
export function updateIn(entry: EntryPoint, old: Hpt, judged: Judged, options: UpdateOptions): PageTemplate {
  const made = templateUpdate(old, judged, options)
  entry.templates[entry.templates.indexOf(old)] = made.hpt
  setEquivalences(entry, made.hpt)
  return made
}

function newTemplate(web: PersonalWeb, { page }: Judged): PageTemplate {
  const made = templateOfPage(page, unusedTemplateId(web))
  made.hpt.url = pageAddress(page.url)
  return made
}

/** A front page's title is often a slogan around the site's name, and it stands under every headline. */
function entryTitle({ url, title, nodes }: Page): string {
  const { host, pathname } = new URL(url)
  const name = collapseSpace(nodes.find(({ attrs }) => attrs.property === 'og:site_name')?.attrs.content ?? '')
  return (pathname === '/' && title.toLowerCase().includes(name.toLowerCase()) && name) || title || host
}

/** Gives the page a template of its own in `entry`, or without one, makes it an entry point. */
export function addPage(web: PersonalWeb, judged: Judged, entry?: EntryPoint): PageTemplate {
  const made = newTemplate(web, judged)
  if (entry) {
    entry.templates.push(made.hpt)
    setEquivalences(entry, made.hpt)
  } else web.entryPoints.push({ title: entryTitle(judged.page), templates: [made.hpt] })
  return made
}

/** Updates the template that articles of this kind share, or makes it. */
export function addArticle(web: PersonalWeb, entry: EntryPoint, judged: Judged, seen: string): PageTemplate {
  const made = newTemplate(web, judged)
  made.hpt.shared = true
  markArticle(made, judged).seen = seen
  const markup = ({ root }: Hpt): ReturnType<typeof bagOf> =>
    bagOf(new Set(elementsOf(root).map((element) => withoutNumbers(stepOf(element)))))
  const { host } = new URL(judged.page.url)
  const kinds = entry.templates
    .filter(({ shared }) => shared)
    .map((hpt) => ({
      hpt,
      likeness: URL.parse(hpt.url ?? '')?.host === host ? overlap(markup(revealed(hpt, made)), markup(made.hpt)) : 0,
    }))
    .sort((a, b) => b.likeness - a.likeness)
  if (kinds[0]?.likeness >= SAME_KIND || kinds.length >= MAX_KINDS)
    return updateIn(entry, kinds[0].hpt, judged, { seen })
  entry.templates.push(made.hpt)
  setEquivalences(entry, made.hpt)
  return made
}
