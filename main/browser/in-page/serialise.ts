import type { World } from './measure.ts'
import type { Unwritten } from './unwritten.ts'

export interface SerialiseOptions {
  nodeStamp: string
  textStamp: string
  stateStamp: string
  /** Goes first in the head. */
  head: string
  live: boolean
}

/** Markup, or a gap in it that is filled once the file or style sheet that it stands for has been frozen. */
export type MarkupPart =
  string | { file: string } | { sheet: string } | { css: string; place: 'element' | 'attribute' } | { frame: number }

export interface Serialised {
  pieces: MarkupPart[]
  base: string
}

/** Runs in the page, so it refers to nothing outside itself. Stamps each of `measured` with its index. */
export function serialise(options: SerialiseOptions, measured: Node[], unwritten?: Unwritten): Serialised {
  const VOID = /^(area|basefont|bgsound|br|col|frame|hr|img|input|keygen|link|wbr)$/
  const DROPPED = /^(script|meta|base|link|source|track|param|template|noembed|noframes|set|animate\w*)$/i
  const LOADING =
    /^(on.*|src|srcset|sizes|srcdoc|data|poster|background|ping|action|formaction|style|sandbox|loading|autofocus|autoplay|contenteditable|integrity|crossorigin|nonce|manifest|attributionsrc)$/i
  const CLOSES_PARAGRAPH =
    'address,article,aside,blockquote,details,div,dl,fieldset,figure,footer,form,h1,h2,h3,h4,h5,h6,header,hr,li,main,nav,ol,p,pre,section,table,ul'
  const BOX = 'display position top left width height margin float vertical-align box-sizing visibility'.split(' ')
  // Where scripts are off, a browser gives every film controls.
  const NO_CONTROLS = '<style>video:not([controls])::-webkit-media-controls{display:none!important}</style>'
  const RENAMED: Record<string, string> = { xmp: 'pre', plaintext: 'pre', listing: 'pre' }

  const world = globalThis as World
  const ids = new Map(measured.map((node, id) => [node, id]))
  const frames: Element[] = []
  const pieces: MarkupPart[] = []
  world.frameElements = frames

  const write = (...more: MarkupPart[]): void => {
    for (const piece of more) {
      const last = pieces.length - 1
      if (typeof piece === 'string' && typeof pieces[last] === 'string') pieces[last] += piece
      else pieces.push(piece)
    }
  }
  const escaped = (text: string): string => text.replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`)
  const absolute = (url: string): string => URL.parse(url, document.baseURI)?.href ?? ''
  const isInThisDocument = (url: string): boolean =>
    url.startsWith('#') || absolute(url).startsWith(`${document.URL.split('#')[0]}#`)
  const isEditor = (element: Element): boolean =>
    options.live && element instanceof HTMLElement && element.isContentEditable

  const cssOf = ({ sheet, textContent }: HTMLStyleElement): string =>
    !sheet || sheet.disabled ? '' : (unwritten?.sheets.get(sheet) ?? textContent ?? '')

  const writeAdopted = (root: DocumentOrShadowRoot): void => {
    for (const sheet of root.adoptedStyleSheets) {
      const css = sheet.disabled ? '' : (unwritten?.sheets.get(sheet) ?? '')
      write(`<style media="${escaped(sheet.media.mediaText)}">`, { css, place: 'element' }, '</style>')
    }
  }

  /** Keeps the one candidate that was chosen, with its descriptor, which sets the picture's natural size. */
  const writePicture = (image: HTMLImageElement): void => {
    const chosen = image.currentSrc || image.src
    const sources = image.parentElement?.localName === 'picture' ? image.parentElement.querySelectorAll('source') : []
    if (chosen) write(' src="', { file: chosen }, '"')
    for (const { srcset, sizes } of [...sources, image]) {
      for (const [, url, descriptor] of srcset.matchAll(/(?:^|,)\s*(\S+)\s+([\d.]+[wx])/g)) {
        if (absolute(url) !== chosen) continue
        // A density is written as a width, or `src` would compete as the candidate for 1x.
        const isDensity = descriptor.endsWith('x')
        const width = isDensity ? `${Math.round(1000 * Number.parseFloat(descriptor))}w` : descriptor
        const size = isDensity ? '1000px' : sizes.startsWith('auto') ? `${image.width}px` : sizes
        write(' srcset="', { file: chosen }, ` ${width}" sizes="${escaped(size)}"`)
        return
      }
    }
  }

  const pixelsOf = (canvas: HTMLCanvasElement): string => {
    try {
      return `background:url(${canvas.toDataURL()}) 0 0/100% 100%;`
    } catch {
      return '' // It holds pixels from another origin, which may not be read.
    }
  }

  /** Without its script, plug-in, film or typed text the element would lose its size. */
  const fixedBox = (element: Element): string => {
    const css = getComputedStyle(element)
    const box = BOX.map((name) => `${name}:${css.getPropertyValue(name)};`).join('')
    return css.display === 'inline' ? `${box}display:inline-block;` : box
  }

  const writeAttributes = (element: Element, asFrame: boolean): void => {
    // Not by `matches`, which a field of that name hides on its form.
    const isField =
      element instanceof HTMLTextAreaElement ||
      (element instanceof HTMLInputElement && !/^(submit|button|reset)$/.test(element.type))
    const isFileLink = element instanceof SVGElement && element.localName !== 'a'
    const isSwitch = unwritten?.switches.has(element)
    for (const name of element.getAttributeNames()) {
      const value = element.getAttribute(name) ?? ''
      if (LOADING.test(name) || name === options.nodeStamp || !/^[^\s"'<>/=]+$/.test(name)) continue
      if (isSwitch && name === 'checked') continue
      if ((isField && name === 'value') || world.isTypedAttribute?.(name, value)) continue
      if (!/(^|:)href$/.test(name)) write(` ${name}="${escaped(value)}"`)
      else if (element instanceof HTMLLinkElement) write(' href="', { sheet: element.href }, '"')
      else if (isFileLink && isInThisDocument(value)) write(` ${name}="${escaped(value.slice(value.indexOf('#')))}"`)
      else if (isFileLink) write(` ${name}="`, { file: absolute(value) }, '"')
      else write(` ${name}="${/^(javascript|data):/.test(absolute(value)) ? '#' : escaped(value)}"`)
    }
    for (const name of ['background', 'poster', ...(element.localName === 'input' ? ['src'] : [])]) {
      const url = element.getAttribute(name)
      if (url) write(` ${name}="`, { file: absolute(url) }, '"')
    }
    if (element instanceof HTMLImageElement) writePicture(element)
    if (asFrame) write(' src="', { frame: frames.push(element) - 1 }, '"')
    if (isSwitch && (element as HTMLInputElement).checked) write(' checked')
    const states = unwritten?.states.get(element)
    if (states) write(` ${options.stateStamp}="${states.join(' ')}"`)
    let css = (element.getAttribute('style') ?? '') + (unwritten?.styles.get(element) ?? '')
    if (element instanceof HTMLCanvasElement && options.live) css += `;${fixedBox(element)}${pixelsOf(element)}`
    if (element instanceof HTMLVideoElement || isEditor(element)) css += `;${fixedBox(element)}`
    if (asFrame && !element.localName.endsWith('frame')) css += `;${fixedBox(element)}border:0`
    if (css) write(' style="', { css, place: 'attribute' }, '"')
    if (ids.has(element)) write(` ${options.nodeStamp}="${ids.get(element)}"`)
  }

  /** Scripts build trees that the parser would repair, unless an element that bounds its search stands between. */
  const needsShield = (element: Element, tag: string): boolean => {
    if (tag === 'p') return element.querySelector(CLOSES_PARAGRAPH) !== null
    if (tag === 'a' || tag === 'button') return element instanceof HTMLElement && element.querySelector(tag) !== null
    return tag === 'li' && element.querySelector(':scope>li,:scope>div>li') !== null
  }

  const isKept = (element: Element): boolean => {
    if (element instanceof HTMLLinkElement) return element.sheet !== null && !element.sheet.disabled
    if (element.localName === 'noscript' && options.live) return false
    if (element.parentNode === document.head && !/^(style|title|noscript)$/.test(element.localName)) return false
    return !DROPPED.test(element.localName)
  }

  const writeElement = (element: Element): void => {
    if (!isKept(element)) {
      // A stand-in keeps selectors that count siblings true.
      if (element instanceof HTMLElement && !element.closest('head')) write('<template></template>')
      return
    }
    const name = element.localName
    const showsFallback = name === 'object' && [...element.children].some((child) => child.getClientRects().length)
    const asFrame = /^(i?frame|embed|object)$/.test(name) && !showsFallback
    let tag = asFrame && name !== 'frame' ? 'iframe' : Object.hasOwn(RENAMED, name) ? RENAMED[name] : name
    if (!/^[a-z][^\s/>]*$/i.test(tag) || (tag === 'form' && element.parentElement?.closest('form'))) tag = 'div'
    write(`<${tag}`)
    writeAttributes(element, asFrame)
    write('>')
    if (VOID.test(tag)) return
    if (element === document.head)
      write(options.head, options.live && document.querySelector('video') ? NO_CONTROLS : '')
    const isField = tag === 'textarea' || isEditor(element)
    if (tag === 'style') {
      write({ css: cssOf(element as HTMLStyleElement), place: 'element' })
    } else if (!asFrame && !isField && !(tag === 'canvas' && options.live)) {
      const shadow = element.shadowRoot ?? world.closedRoots?.get(element)
      if (shadow) {
        write('<template shadowrootmode="open">')
        writeChildren(shadow)
        writeAdopted(shadow)
        write('</template>')
      }
      const shielded = needsShield(element, tag)
      if (shielded) write('<applet style="display:contents">')
      writeChildren(element)
      if (shielded) write('</applet>')
    }
    if (element === document.head) writeAdopted(document)
    write(`</${tag}>`)
  }

  const writeChildren = (parent: Element | ShadowRoot): void => {
    const takesComments = !(parent instanceof HTMLTitleElement)
    for (const child of parent.childNodes) {
      if (child instanceof Element) writeElement(child)
      if (!(child instanceof Text) || world.isTypedText?.(child)) continue
      // The comment also keeps neighbouring texts apart, and the first line break of a `pre`.
      const isStamped =
        takesComments && ids.has(child) && (/\S/.test(child.data) || child.previousSibling instanceof Text)
      if (isStamped) write(`<!--${options.textStamp}${ids.get(child)}-->`)
      write(escaped(child.data))
    }
  }

  if (document.compatMode !== 'BackCompat') {
    const { publicId = '', systemId = '' } = document.doctype ?? {}
    write(publicId ? `<!DOCTYPE html PUBLIC "${escaped(publicId)}" "${escaped(systemId)}">` : '<!DOCTYPE html>')
  }
  if (!document.head) write(options.head)
  writeElement(document.documentElement)
  return { pieces, base: document.baseURI }
}
