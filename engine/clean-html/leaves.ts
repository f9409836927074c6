import type { Page, PageNode } from '../page/page.ts'
import { collapseSpace, leafKind } from '../page/tags.ts'
import { closest } from '../page/tree.ts'
import { type CleanOptions, cleanHref, type Picture, webUrl } from './options.ts'
import { isMerePlaceholder, noscriptTwin, pictureAddress } from './pictures.ts'
import { type CleanElement, type CleanNode, element } from './tree.ts'

const ICON_PIXELS = 48
/** The side of what a browser draws for a picture that it lacks. */
const BROKEN_PICTURE_PIXELS = 16
/** How many nodes after its picture a caption is looked for. */
const CAPTION_REACH = 50
const INPUT_TYPES = new Set('text search email tel url number date password checkbox radio submit'.split(' '))

export function textUnder({ nodes }: Page, id: number): string {
  const texts = nodes.slice(id, nodes[id].end).map(({ text }) => text)
  return collapseSpace(texts.join(''))
}

function nameOf({ attrs }: PageNode): string {
  return collapseSpace(attrs.alt || attrs['aria-label'] || attrs.title || '')
}

/** A bullet, an avatar, a rule or a counting pixel. */
export function isIcon({ rect, attrs, tag }: PageNode): boolean {
  if (!rect && tag !== 'img') return true
  return Math.min(rect?.[2] ?? Number(attrs.width), rect?.[3] ?? Number(attrs.height)) <= ICON_PIXELS
}

/** A picture that is no icon. One that has not loaded is small too, but not by its author's wish. */
export function isIllustration(page: Page, id: number): boolean {
  const node = page.nodes[id]
  if (!isIcon(node)) return true
  const [width, height] = node.rect?.slice(2) ?? [Number(node.attrs.width), Number(node.attrs.height)]
  const stated = [node.attrs.width, node.attrs.height].map(Number)
  if (stated.some((side) => side > 1 && side <= ICON_PIXELS)) return false
  if (node.tag !== 'img' || (width === height && width > BROKEN_PICTURE_PIXELS)) return false
  const isFramed = /^(figure|picture|noscript)$/.test(page.nodes[node.parent].tag) && !stated.includes(1)
  const address = pictureAddress(page, id)
  return address !== undefined && (isFramed || address !== webUrl(page, node.attrs.src))
}

function ownPicture(page: Page, id: number): Picture | undefined {
  const src = pictureAddress(page, id)
  return src ? { src } : undefined
}

/** Whether a picture and the one just written are the same, once for scripts and once without. */
export function repeatsPicture(page: Page, written: number, id: number, { picture }: CleanOptions): boolean {
  if (page.nodes[written].tag !== 'img' || page.nodes[id].tag !== 'img') return false
  if (picture ? !picture(written) : !isIllustration(page, written)) return false
  return noscriptTwin(page, written) === id || noscriptTwin(page, id) === written
}

function hasCaption(page: Page, picture: number): boolean {
  const figure = page.nodes[closest(page, picture, 'figure')]
  const after = page.nodes.slice(picture, Math.min(figure?.end ?? 0, picture + CAPTION_REACH))
  return after.some(({ tag }) => tag === 'figcaption')
}

function cleanPicture(page: Page, id: number, options: CleanOptions): CleanNode | undefined {
  const node = page.nodes[id]
  const alt = nameOf(node)
  // A small picture's text is what it stands for: an emoji, a formula, a rating or a link's name.
  if (!isIllustration(page, id)) return alt || undefined
  // Any other name, such as “image unavailable”, is the placeholder's own.
  if (isMerePlaceholder(page, id) && !node.attrs.alt) return undefined
  const picture = options.picture ? options.picture(id) : ownPicture(page, id)
  if (!picture) return alt && !hasCaption(page, id) ? `[${alt}]` : undefined
  const { src, width, height } = picture
  return element('img', [], { src, alt, width: width?.toString(), height: height?.toString() })
}

/** Frames, films and sound become links. */
function cleanEmbed(page: Page, id: number, options: CleanOptions, linked: boolean): CleanNode | undefined {
  const node = page.nodes[id]
  const source = page.nodes.slice(id, node.end).find(({ attrs }) => attrs.src || attrs.data)?.attrs
  const url = webUrl(page, source?.src || source?.data)
  const name = nameOf(node) || (url && new URL(url).hostname)
  if (!name) return undefined
  const href = linked ? undefined : cleanHref(page, url, options)
  return href === undefined ? `[${name}]` : element('a', [`[${name}]`], { href })
}

function cleanInput({ attrs }: PageNode): CleanElement | undefined {
  const type = attrs.type?.toLowerCase() || 'text'
  if (!INPUT_TYPES.has(type)) return undefined
  const { name, value, placeholder, checked } = attrs
  return element('input', [], { type, name, value, placeholder, checked, 'aria-label': attrs['aria-label'] })
}

function cleanControl(page: Page, id: number, inForm: boolean): CleanNode | undefined {
  const node = page.nodes[id]
  const { name, value, type } = node.attrs
  if (node.tag === 'button') {
    const text = textUnder(page, id)
    const submits = inForm && type !== 'button' && type !== 'reset'
    return submits ? element('button', [text || nameOf(node) || 'Send'], { name, value }) : text || undefined
  }
  // Outside a form, a control needs the scripts that are gone.
  if (!inForm) return undefined
  if (node.tag === 'input') return cleanInput(node)
  if (node.tag === 'textarea') return element('textarea', [], { name })
  if (node.tag !== 'select') return undefined
  const choices = page.nodes
    .slice(id, node.end)
    .flatMap(({ tag, attrs: { value, selected } }, offset) =>
      tag === 'option' ? [element('option', [textUnder(page, id + offset)], { value, selected })] : [],
    )
  return element('select', choices, { name })
}

/** What stands for a leaf that is not text; undefined if nothing does. */
export function cleanLeaf(
  page: Page,
  id: number,
  options: CleanOptions,
  within: { form: boolean; link: boolean },
): CleanNode | undefined {
  const node = page.nodes[id]
  const kind = leafKind(node)
  if (kind === 'control') return cleanControl(page, id, within.form && !within.link)
  if (kind === 'frame' || node.tag === 'video' || node.tag === 'audio')
    return cleanEmbed(page, id, options, within.link)
  return cleanPicture(page, id, options)
}
