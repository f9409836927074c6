import type { Page } from '../../page/page.ts'
import { collapseSpace } from '../../page/tags.ts'
import type { CleanNode } from '../tree.ts'

/** The nodes `start … end - 1`. */
export interface Range {
  start: number
  end: number
}

export interface Note extends Range {
  /** Unique on its page. */
  label: string
  /** The leaves that say something: not its number, nor its links back. */
  leaves: number[]
  /** It stands within a sentence, which it would cut in two. */
  inLine: boolean
}

/** What is written, once, for nodes whose leaves would not say what a reader sees. */
export interface StandIn extends Range {
  /** Empty if they say nothing. */
  content: CleanNode
  /** It has a line to itself. */
  display?: boolean
  /** A leaf outside it that brings it along. */
  host?: number
  /** It is a part of its host's first or last word. */
  joins?: boolean
  /** The note that it is the mark of. */
  note?: Note
}

export function standIn({ nodes }: Page, id: number, content: CleanNode): StandIn {
  return { start: id, end: nodes[id].end, content }
}

/** Seen or not. */
export function textIn({ nodes }: Page, start: number, end = nodes[start].end): string {
  let text = ''
  for (let id = start; id < end; id++) text += nodes[id].text
  return collapseSpace(text)
}

/** Marks, prices and the like have no more nodes than this, so that looking for them reads no large subtree. */
const SMALL = 24

/** Undefined if the element is too large to be a part of a line. */
export function shortText(page: Page, id: number): string | undefined {
  return page.nodes[id].end - id > SMALL ? undefined : textIn(page, id)
}

/** The next sibling that is not white space; -1 if there is none. */
export function siblingAfter({ nodes }: Page, id: number): number {
  for (let at = nodes[id].end; nodes[at]?.parent === nodes[id].parent; at = nodes[at].end)
    if (nodes[at].tag !== '#text' || nodes[at].text.trim()) return at
  return -1
}

const LEAF_REACH = 200

/** The nearest leaf from this node on, forwards or backwards; -1 if none is near. */
export function leafFrom({ nodes }: Page, id: number, step: 1 | -1): number {
  for (let at = id; nodes[at] && Math.abs(at - id) < LEAF_REACH; at += step) if (nodes[at].leaf) return at
  return -1
}
