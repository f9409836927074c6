import { type CleanNode, element } from '../../engine/clean-html/tree.ts'
import { reducePage } from '../../engine/handheld/reduce.ts'
import type { FoldedPart, ReducedPage } from '../../engine/handheld/reduced-page.ts'
import { type SearchForm, searchForms } from '../../engine/handheld/search-forms.ts'
import { closest } from '../../engine/page/tree.ts'
import type { Role } from '../../engine/scheme/paper-scheme.ts'
import type { Address } from '../../engine/webs/hpt.ts'
import type { EntryPoint } from '../../engine/webs/web.ts'
import type { Copy } from './library.ts'
import { originalOf, pdfLink } from './originals.ts'
import type { Setting } from './views.ts'

/** No destination gives a search or what it finds. */
const NO_DESTINATION: Address = '0.-1'

/** The forms as they are sent to the proxy, each with the signed address that it may fill in. */
export function signedForms(forms: SearchForm[], { formHrefOf }: Pick<Setting, 'formHrefOf'>): CleanNode[] {
  return forms.flatMap(({ url, body }) => {
    const href = formHrefOf?.({ url, from: NO_DESTINATION, kind: 'form' })
    if (!href) return []
    const [action, query] = href.split('?')
    const proof = Array.from(new URLSearchParams(query), ([name, value]) =>
      element('input', [], { type: 'hidden', name, value }),
    )
    return [element('form', [...proof, ...body], { action })]
  })
}

/** A search box without words is no region that could be followed, so an entry page's own are always one tap away. */
export async function searchFolds({ templates: [{ url }] }: EntryPoint, setting: Setting): Promise<FoldedPart[]> {
  const copy = url ? await setting.read(url).catch(() => undefined) : undefined
  const body = copy ? signedForms(searchForms(copy.segmented.page), setting) : []
  return body.length > 0 ? [{ name: 'search', label: 'Search', body }] : []
}

/** A list of results is easily taken for a menu. Forms become text, since only signed ones may be sent. */
function resultRoles({ segmented: { page, blocks }, roles, labelled }: Copy): Role[] {
  return blocks.map(({ id, leaves: [leaf] }) => {
    if (roles[id] === 'form') return 'navigation'
    const isMain = closest(page, leaf, 'main') >= 0 && closest(page, leaf, 'nav') < 0
    const isResult = roles[id] === 'related' || (roles[id] === 'navigation' && isMain && !labelled.has(id))
    return isResult ? 'content' : roles[id]
  })
}

/** What a search found, with its links. One to the same path is a further page of results, and any other a story. */
export async function resultsPage(address: string, setting: Setting): Promise<ReducedPage> {
  const copy = await setting.read(address)
  const { page } = copy.segmented
  const pathOf = (url: string): string => url.split(/[?#]/)[0].replace(/(\/page\/\d+)?\/?$/, '')
  const asked = [...new URL(page.url).searchParams.keys()]
  const isFurther = (url: string): boolean =>
    pathOf(url) === pathOf(page.url) && asked.some((name) => new URL(url).searchParams.has(name))
  const link = (url: string): string | undefined =>
    /^https?:/.test(url) && !pdfLink(url)
      ? setting.hrefOf({ url, text: '', from: NO_DESTINATION, kind: isFurther(url) ? 'results' : undefined })
      : url
  const reduced = reducePage(copy.segmented, resultRoles(copy), { link })
  const again = signedForms(searchForms(page).slice(0, 1), setting)
  return { ...reduced, body: [...reduced.body, ...again], exits: [originalOf(address)] }
}
