import type { Page, PageNode } from '../page/page.ts'

export interface Language {
  lang?: string
  dir: 'ltr' | 'rtl'
}

/** The language and direction of a node whose parent has `outer`. */
export function languageAt({ attrs, style }: PageNode, outer: Language): Language {
  const given = attrs.lang?.trim().replaceAll('_', '-')
  const lang = given && /^[a-z]{2,3}(-[a-z\d]{2,8}){0,3}$/i.test(given) ? given : outer.lang
  const stated = attrs.dir?.toLowerCase()
  const rtl = style ? style.rtl : stated === 'rtl' || (stated !== 'ltr' && outer.dir === 'rtl')
  const dir = rtl ? 'rtl' : 'ltr'
  return lang === outer.lang && dir === outer.dir ? outer : { lang, dir }
}

export function pageLanguage({ nodes }: Page): Language {
  const root = languageAt(nodes[0], { dir: 'ltr' })
  const body = nodes.find((node) => node.tag === 'body')
  return body ? languageAt(body, root) : root
}

/** The attributes that an element needs so as to have `inner` within `outer`. */
export function languageAttrs(inner: Language, outer: Language): Record<string, string> {
  return {
    ...(inner.lang && inner.lang !== outer.lang && { lang: inner.lang }),
    ...(inner.dir !== outer.dir && { dir: inner.dir }),
  }
}
