import {
  clearInterest,
  type DynamicContent,
  elementsOf,
  type Hpt,
  type HptElement,
  type HptRegion,
  splitAddress,
} from '../hpt.ts'
import { countsOf } from '../summary.ts'
import { entryOf, nextTemplate, type PersonalWeb, resolveAddress, templateById, templatesOf } from '../web.ts'
import { filterTime, setFrequencies } from './interest.ts'
import type { Recorded, Visit } from './visit.ts'

// Each function returns the templates whose earlier versions still hold what was forgotten.

/** Takes one visit back. The time is filtered anew from the visits that are left. */
function uncount(hpt: Hpt, element: HptElement, left: Visit[]): void {
  const visits = (element.visits ?? 1) - 1
  if (visits > 0) {
    element.visits = visits
    if (left.length)
      element.timeSpent = left.reduce<number | undefined>(
        (time, { seconds }) => filterTime(time, seconds, 1),
        undefined,
      )
  } else {
    const { pinned, name, holds } = element
    clearInterest(element)
    if (pinned)
      Object.assign(element, { isDestination: true, pinned, recency: 1 }, name && { name }, holds && { holds })
  }
  setFrequencies(hpt)
}

/** Leaves of a shared template only its layout and what it has in common with other pages. */
export function blank(region: HptRegion): void {
  region.html = region.html.class ? { class: region.html.class.replace(/\S*\d\S*/g, '').trim() } : {}
  region.children = region.children.map((child) => {
    if (child.kind === 'region') {
      if (!child.equivalentTo) blank(child)
      return child
    }
    if (child.kind === 'static' && child.equivalentTo) return child
    const {
      text: _,
      links: _links,
      images: _images,
      class: _class,
      signature: _signature,
      ...rest
    } = child as HptElement & Record<string, unknown>
    return { ...rest, ...countsOf([child]), kind: 'dynamic', samples: [] } as DynamicContent
  })
}

function removeTemplates(web: PersonalWeb, goes: (hpt: Hpt) => boolean): void {
  web.entryPoints = web.entryPoints.filter(({ templates }) => !goes(templates[0]))
  for (const entry of web.entryPoints) entry.templates = entry.templates.filter((hpt) => !goes(hpt))
}

/** Forgets some visits: their record, the interest that they added, and the templates that only they account for. */
export function forgetVisits(records: Recorded, forgotten: (visit: Visit) => boolean): Set<number> {
  const { web } = records
  const gone = records.visits.filter(forgotten)
  records.visits = records.visits.filter((visit) => !forgotten(visit))
  const touched = new Set<number>()
  for (const { via, template, url } of gone) {
    touched.add(template)
    const source = via && resolveAddress(web, via)
    if (via) touched.add(splitAddress(via)[0])
    if (source)
      uncount(
        source.hpt,
        source.element,
        records.visits.filter((visit) => visit.via === via),
      )
    const hpt = templateById(web, template)
    if (!hpt) continue
    const left = records.visits.filter((visit) => visit.template === template)
    const article = elementsOf(hpt.root).find(({ holds }) => holds === 'article')
    if (article && (hpt.shared || !left.length)) uncount(hpt, article, left)
    if (hpt.shared && hpt.url?.split('#')[0] === url.split('#')[0]) {
      blank(hpt.root)
      hpt.url = left.at(-1)?.url
      hpt.title = left.at(-1)?.title
    }
  }
  const needed = new Set(records.visits.map(({ template }) => template))
  for (const hpt of templatesOf(web)) {
    for (const element of elementsOf(hpt.root)) {
      if (element.isDestination) needed.add(hpt.id)
      const next = nextTemplate(web, element)
      if (next && !next.shared) needed.add(next.id)
    }
  }
  const stays = ({ id }: Hpt): boolean => needed.has(id) || !touched.has(id)
  for (const { templates } of web.entryPoints) if (templates.some(stays)) needed.add(templates[0].id)
  removeTemplates(web, (hpt) => !stays(hpt))
  return touched
}

/** Forgets the entry point that has this template, with its tree and their visits. The site's other entry points stay. */
export function forgetEntry(records: Recorded, template: number): Set<number> {
  const leaving = new Set(entryOf(records.web, template)?.templates.map(({ id }) => id))
  records.visits = records.visits.filter((visit) => !leaving.has(visit.template))
  removeTemplates(records.web, ({ id }) => leaving.has(id))
  return leaving
}

/** Forgets every entry point, template and visit of a site, and that links to it were followed. */
export function forgetSite(records: Recorded, onSite: (url: string) => boolean): Set<number> {
  const { web } = records
  const goes = (hpt: Hpt): boolean => onSite(hpt.url ?? '')
  const leaving = new Set(
    web.entryPoints
      .flatMap(({ templates }) => (goes(templates[0]) ? templates : templates.filter(goes)))
      .map(({ id }) => id),
  )
  const touched = forgetVisits(records, ({ url, template }) => onSite(url) || leaving.has(template))
  for (const { templates } of web.entryPoints) {
    // A shared template may have stood for one of the site's pages in an earlier version.
    for (const hpt of templates.filter(({ shared }) => shared && templates.some(({ id }) => touched.has(id))))
      touched.add(hpt.id)
    for (const hpt of templates) {
      for (const element of elementsOf(hpt.root)) {
        if (element.kind !== 'static' || element.isDestination === undefined || !element.links?.some(onSite)) continue
        clearInterest(element)
        touched.add(hpt.id)
      }
    }
  }
  removeTemplates(web, ({ id }) => leaving.has(id))
  return touched
}
