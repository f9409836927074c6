import type { LinkedData } from './linked-data.ts'
import type { OwnData } from './own-data.ts'
import type { Rect } from './rect.ts'

export interface Viewport {
  width: number
  height: number
}

/** The desktop's. */
export const VIEWPORT: Viewport = { width: 1280, height: 800 }

/** The window that a page was laid out in. */
export function viewportOf({ device }: Pick<Page, 'device'>): Viewport {
  return device?.viewport ?? VIEWPORT
}

/** The computed styles that segmenting and ranking look at. */
export interface NodeStyle {
  display: string
  position: string
  fontSize: number
  fontWeight: number
  color: string
  /** Empty when transparent. */
  background: string
  backgroundImage: boolean
  border: boolean
  rtl: boolean
  /** Present if it keeps line breaks. Pages of version 1 lack this and `monospace`. */
  whiteSpace?: string
  monospace?: true
}

/** An element, a text node, a shadow root or a frame's document. Its id is its place in `Page.nodes`. */
export interface PageNode {
  /** The local name, `#text`, `#shadow` or `#frame`. */
  tag: string
  /** -1 for the root. */
  parent: number
  /** For a slotted node, whose `parent` is its slot: its parent in the real tree, which paths follow. */
  host?: number
  /** One past the last descendant: the subtree of node `id` is `id … end - 1`. */
  end: number
  /** The place among siblings of the same name, from 1, as XPath counts it. */
  step: number
  attrs: Record<string, string>
  /** A hidden field's value, if it is no credential. It is for sending the form, and no workspace stores it. */
  hiddenValue?: string
  /** A text node's characters. Empty for an element. */
  text: string
  /** Present if the node has a box that can be seen, if need be by scrolling. */
  rect?: Rect
  /** Present on the rendered elements of a page with layout. */
  style?: NodeStyle
  /** Visible text, a picture, a frame or a control. No leaf lies under another. */
  leaf?: true
}

/** A captured page: plain data that survives JSON. */
export interface Page {
  /** Empty if a saved page does not say where it came from. */
  url: string
  /** What relative links resolve against. */
  baseUrl: string
  title: string
  /** Absent if it has none, or was stored by a version that kept none. */
  linkedData?: LinkedData
  /** False for a page that came from the HTML parser, without boxes or styles. */
  hasLayout: boolean
  width: number
  height: number
  /** Absent for the desktop. The viewport is wider than the screen where a phone shrinks the page to fit. */
  device?: { id: string; viewport: Viewport }
  /** In the order of the flat tree; node 0 is `html`. A shadow root or a frame's document is its element's first child. */
  nodes: PageNode[]
  /** No part of the capture: it is added when the page is read. */
  own?: OwnData
}

/** A page with its frozen copy: script-free files, named by their hash, that refer to each other by name alone. */
export interface Snapshot {
  page: Page
  /** The name of the HTML file to show. */
  document: string
  files: Map<string, Uint8Array>
  /** A small JPEG of the first screen. */
  thumbnail?: Uint8Array
  /** What the copy lacks, to tell whoever has just captured it. */
  notes?: string[]
}

/** In a frozen copy, each element holds its node id in this attribute… */
export const NODE_STAMP = 'data-pw'
/** …and each text leaf follows a comment of this prefix and its node id, as in `<!--pw:12-->`. */
export const TEXT_STAMP = 'pw:'
