import { NODE_STAMP, type Page } from '../page/page.ts'
import { HANDLE_STAMP } from './body-index.ts'
import { FROZEN_NAME } from './portable-copy.ts'

// A frozen copy's markup is regular: every value is in double quotes, and a frame is empty.
const START_TAG = /<([a-z][^\s/<>]*)((?:\s[^\s"'<>/=]+="[^"]*")*)>(?:<\/iframe>)?/gi
const ATTRIBUTE = /([^\s=]+)="([^"]*)"/g
/** A handle within one of these would not be shown. */
const CLOSED = /^(img|input|hr|svg|select|textarea|iframe|video|audio|canvas|object|progress|meter|math)$/
/** A picture that could not be captured shows its `alt`. */
const MISSING = "url('data:,')"
const HANDLE_STYLE = 'all:initial;position:absolute;font:9px/1 sans-serif;color:#777;cursor:text;user-select:text'

function startTag(tag: string, attributes: Map<string, string>): string {
  return `<${tag}${[...attributes].map(([name, value]) => ` ${name}="${value}"`).join('')}>`
}

/** Label Studio labels nothing but text, so a picture or control is given a character to stand for it. */
function handleFor({ nodes }: Page, id: number): string {
  if (!nodes[id]?.leaf) return ''
  const hasCaption = nodes[id].tag === 'button' && nodes.slice(id, nodes[id].end).some(({ text }) => text.trim())
  return hasCaption ? '' : `<pw-handle ${HANDLE_STAMP}="${id}" style="${HANDLE_STYLE}">▣</pw-handle>`
}

/** The sanitiser drops a `data:` address from every attribute but `style`. */
function rewritten(tag: string, attributes: Map<string, string>, page: Page, id: number): string {
  const take = (name: string): string | undefined => {
    const value = attributes.get(name)
    attributes.delete(name)
    return value?.match(FROZEN_NAME) || value?.startsWith('data:')
      ? `url('${value.replaceAll("'", '%27')}')`
      : undefined
  }
  const style = (css: string): unknown => attributes.set('style', `${css};${attributes.get('style') ?? ''}`)
  const [, , width, height] = page.nodes[id]?.rect ?? []
  const size = width && height ? `box-sizing:border-box;width:${width}px;height:${height}px` : ''
  // It also drops these where they are empty.
  if (attributes.get('hidden') === '') attributes.set('hidden', 'hidden')
  if (attributes.get('popover') === '') attributes.set('popover', 'auto')
  if (tag === 'link') {
    const sheet = take('href')
    return `${startTag('style', attributes)}${sheet ? `@import ${sheet};` : ''}</style>`
  }
  if (tag === 'iframe') {
    take('src')
    style(
      page.nodes[id]?.leaf || page.nodes[id + 1]?.tag === '#frame'
        ? `display:inline-block;background:#8883;${size}`
        : 'display:none',
    )
    return `${startTag('pw-frame', attributes)}</pw-frame>`
  }
  const [picture, backdrop] = [take('src'), take('background') ?? take('poster')]
  // Without `srcset` the picture has another natural size.
  if (attributes.delete('srcset') && size) style(size)
  if (picture) style(`content:${picture}`)
  // With `alt` and no `src`, Chromium takes a picture for a text and ignores its size.
  if (picture && picture !== MISSING && attributes.has('alt')) {
    attributes.set('aria-label', attributes.get('alt') ?? '')
    attributes.delete('alt')
  }
  if (backdrop)
    style(tag === 'video' ? `background:${backdrop} center/contain no-repeat` : `background-image:${backdrop}`)
  // A parser eats the first line break, and the comment that shields the page's own will be gone.
  return startTag(tag, attributes) + (tag === 'pre' ? '\n' : '')
}

/** A frozen document that looks the same, and has the same text, after Label Studio's sanitiser. */
export function markForLabelStudio(frozen: string, page: Page): string {
  return frozen.replaceAll('&#13;', ' ').replace(START_TAG, (_, tag: string, written: string) => {
    const attributes = new Map([...written.matchAll(ATTRIBUTE)].map(([, name, value]) => [name, value]))
    const id = Number(attributes.get(NODE_STAMP))
    const [handle, markup] = [handleFor(page, id), rewritten(tag, attributes, page, id)]
    return CLOSED.test(tag) ? handle + markup : markup + handle
  })
}
