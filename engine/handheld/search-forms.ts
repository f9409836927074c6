import { hiddenFields } from '../clean-html/hidden-fields.ts'
import { cleanLeaf, textUnder } from '../clean-html/leaves.ts'
import { webUrl } from '../clean-html/options.ts'
import { type CleanElement, type CleanNode, element, isElement } from '../clean-html/tree.ts'
import { withoutCredentials } from '../page/credentials.ts'
import type { Page, PageNode } from '../page/page.ts'
import { closest, contains } from '../page/tree.ts'

/** A form that only asks, by GET, and takes no secret. */
export interface SearchForm {
  /** What it asks for when left blank: hidden fields have their values, and those that a reader fills in are empty. */
  url: string
  /** Its fields, labels and button. */
  body: CleanNode[]
}

/** Sets the site's fields apart from the proxy's own. */
const FIELD_PREFIX = '.'
const LONGEST_FORM_ADDRESS = 1000
const QUERY_NAME = /^(q|s|k|kw|wd|qs|terms?|keys|keywords?)$|query|search/i
const SAYS_SEARCH = /search|(?<![a-z])(find|such|recherch|busca|busq|cerca|zoek|szukaj)|поиск|搜索|検索|검색/i
const SECRET_FIELD = /password|passwd|passphrase|one-time-code|\b(pass|pwd?|pin|otp|cc-\w+)\b/i

const typeOf = ({ attrs }: PageNode): string => attrs.type?.toLowerCase() || 'text'
const isTextBox = (node: PageNode): boolean =>
  node.tag === 'textarea' || (node.tag === 'input' && /^(text|search)$/.test(typeOf(node)))

function takesSecret({ tag, attrs }: PageNode): boolean {
  return tag === 'input' && SECRET_FIELD.test([attrs.type, attrs.name, attrs.autocomplete].join(' '))
}

function isSearch(form: PageNode, boxes: PageNode[]): boolean {
  const words = [form, ...boxes].flatMap(({ attrs }) =>
    ['type', 'role', 'action', 'id', 'class', 'placeholder', 'aria-label'].map((name) => attrs[name]),
  )
  return boxes.some(({ attrs }) => QUERY_NAME.test(attrs.name)) || SAYS_SEARCH.test(words.join(' '))
}

function labelOf(page: Page, form: number, field: number): string {
  const { id } = page.nodes[field].attrs
  const within = page.nodes.slice(form, page.nodes[form].end)
  const named = id ? within.findIndex(({ tag, attrs }) => tag === 'label' && attrs.for === id) : -1
  const label = named < 0 ? closest(page, field, 'label') : form + named
  return label < 0 ? '' : textUnder(page, label).replace(textUnder(page, field), '').trim()
}

function searchForm(page: Page, id: number): SearchForm | undefined {
  const form = page.nodes[id]
  const inner = page.nodes.slice(id, form.end)
  const action = webUrl(page, form.attrs.action || page.url)
  if (!action || /^(post|dialog)$/i.test(form.attrs.method ?? '') || inner.some(takesSecret)) return undefined
  const url = new URL(withoutCredentials(action))
  url.search = new URLSearchParams(hiddenFields(page, id)).toString()
  url.hash = ''

  const body: CleanNode[] = []
  const boxes: PageNode[] = []
  let button: CleanElement | undefined
  inner.forEach((node, offset) => {
    if (!/^(input|select|textarea|button)$/.test(node.tag) || node.attrs.disabled !== undefined) return
    const cleaned = cleanLeaf(page, id + offset, {}, { form: true, link: false })
    if (!isElement(cleaned)) return
    const { name } = node.attrs
    const submits = node.tag === 'button' || typeOf(node) === 'submit'
    if (submits ? button : !name) return
    const field = { ...cleaned, attrs: { ...cleaned.attrs, ...(name && { name: FIELD_PREFIX + name }) } }
    if (name && !url.searchParams.has(name, '')) url.searchParams.append(name, '')
    if (isTextBox(node) && !submits) boxes.push(node)
    const label = labelOf(page, id, id + offset)
    if (submits) button = field
    else
      body.push(element('div', /^(checkbox|radio)$/.test(typeOf(node)) ? [field, ` ${label}`] : [`${label} `, field]))
  })
  if (boxes.length === 0 || !isSearch(form, boxes) || url.href.length > LONGEST_FORM_ADDRESS) return undefined
  return { url: url.href, body: [...body, button ?? element('input', [], { type: 'submit', value: 'Search' })] }
}

/** The page's search forms, each once; or only those in or around some nodes. */
export function searchForms(page: Page, near = [0]): SearchForm[] {
  const touches = (id: number): boolean => near.some((node) => contains(page, node, id) || contains(page, id, node))
  const found = page.nodes.flatMap(({ tag }, id) => (tag === 'form' && touches(id) && searchForm(page, id)) || [])
  return [...new Map(found.map((form) => [form.url, form])).values()]
}

/** The address that a form asks for. Only the fields that it left empty are taken from what the reader sent. */
export function filledIn(blank: string, sent: URLSearchParams): string {
  const url = new URL(blank)
  const fields = [...url.searchParams].flatMap(([name, fixed]) =>
    (fixed ? [fixed] : sent.getAll(FIELD_PREFIX + name)).map((value) => [name, value]),
  )
  url.search = new URLSearchParams(fields).toString()
  return url.href
}
