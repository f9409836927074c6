import type { DraftNode } from './assemble.ts'

/** A smaller frame is a widget, such as a button to share. */
const LEAST_WIDTH = 200
const LEAST_HEIGHT = 80
/** Characters outside links that make a frame content, and that outweigh a film in it. */
const LEAST_PROSE = 120
const LEAST_PROSE_BY_FILM = 1500
/** How many elements around a frame may name it as an advertisement. */
const WRAPPERS = 3

/** The IAB's fixed units, but for those too small to count anyway. */
const AD_SIZES = /^(300x(250|600|1050)|336x280|320x100|(728|970)x90|970x250)$/
const AD_NAME = /(?<![a-z\d])(ads?|advert[a-z]*|ad(slot|unit|server|system|sbygoogle)|sponsored|dfp)(?![a-z])/i
const AD_NETWORK = /doubleclick|googlesyndication|safeframe|2mdn\.net|taboola|outbrain/i
const PLAYER = /(?<![a-z])(player|youtube|vimeo)(?![a-z])/i
const UNTYPED_INPUTS = /^(hidden|submit|button|reset|image|range)$/i

export const MAX_FRAME_DEPTH = 4
export const MAX_FRAMES = 100

export const isFrameTag = (tag: string): boolean => tag === 'iframe' || tag === 'frame'

/** Whether a frame is worth looking into, by what its own page says of it: no advertisement, player or small widget. */
export function mayHoldContent(drafts: readonly DraftNode[], id: number, address = drafts[id].attrs.src): boolean {
  const { tag, attrs, rect, seen, parent } = drafts[id]
  if (!seen || !isFrameTag(tag)) return false
  if (tag === 'frame') return true
  const [width, height] = rect?.slice(2) ?? [attrs.width, attrs.height].map((size) => Number(size || Number.NaN))
  if (width < LEAST_WIDTH || height < LEAST_HEIGHT || AD_SIZES.test(`${width}x${height}`)) return false
  const host = /^(?:https?:)?\/\/([^/?#]*)/i.exec(address ?? '')?.[1]
  let names = [host, attrs.id, attrs.name, attrs.class, attrs.title, attrs['aria-label']].join(' ')
  if (PLAYER.test(names)) return false
  for (let at = parent, up = 0; up < WRAPPERS && at > 0 && drafts[at].tag !== 'body'; at = drafts[at].parent, up++) {
    names += ` ${drafts[at].attrs.id ?? ''} ${drafts[at].attrs.class ?? ''}`
  }
  return !AD_NAME.test(names) && !AD_NETWORK.test(names)
}

/** Whether a frame's document shows prose or a form. */
export function holdsContent(drafts: readonly DraftNode[]): boolean {
  const isLinked = new Uint8Array(drafts.length)
  let prose = 0
  let hasField = false
  let hasFilm = false
  drafts.forEach(({ tag, attrs, parent, text, seen }, id) => {
    isLinked[id] = tag === 'a' || tag === 'button' ? 1 : (isLinked[parent] ?? 0)
    hasFilm ||= tag === 'video' || tag === 'audio'
    if (!seen) return
    // What stands in for a widget that was not saved is often its address alone.
    if (!isLinked[id]) prose += text.replace(/https?:\S+/g, '').trim().length
    hasField ||= tag === 'textarea' || tag === 'select' || (tag === 'input' && !UNTYPED_INPUTS.test(attrs.type ?? ''))
  })
  return hasFilm ? prose >= LEAST_PROSE_BY_FILM : hasField || prose >= LEAST_PROSE
}
