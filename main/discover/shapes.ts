import type { Page } from '../../engine/page/page.ts'

const CALENDAR = /[ck]alend[ae]r|[?&](date|day|week|month|year)=|[/=](1\d|2\d)\d\d([-/]\d\d?){1,2}\/?(&|$|\.html?$)/i

export function siteOf(address: string): string {
  return new URL(address).host.replace(/^www\./, '')
}

export function isCalendar({ pathname, search }: URL): boolean {
  return CALENDAR.test(pathname + search)
}

/** From coarse to fine: the site, its section, and the address without what differs between pages of one kind. */
export function addressShapes(url: URL): [site: string, section: string, shape: string] {
  const steps = url.pathname
    .split('/')
    .filter(Boolean)
    .map((step, index, { length }) => {
      const isName = (index > 0 && index === length - 1) || index > 1 || step.split(/[-_]/).length > 2
      return isName && /\D/.test(step) ? '*' : step.replace(/\d+/g, '9')
    })
  const site = siteOf(url.href)
  const names = [...new Set(url.searchParams.keys())].sort()
  return [site, `${site} ${steps[0] ?? ''}`, `${site}/${steps.join('/')}?${names.join('&')}`]
}

/** How a page is built: which kinds of element lie in which, however often and whatever they say. */
export function markupShape({ nodes }: Page): Set<string> {
  const kinds = nodes.map(({ tag, attrs }) => `${tag}.${(attrs.class ?? '').trim().split(/\s/)[0].replace(/\d+/g, '')}`)
  return new Set(nodes.flatMap(({ tag, parent }, id) => (tag === '#text' ? [] : [`${kinds[parent]}>${kinds[id]}`])))
}

/** Jaccard's index. */
export function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0
  for (const item of a) if (b.has(item)) shared++
  return shared / (a.size + b.size - shared)
}
