import type { Page } from '../page/page.ts'
import { absoluteUrl } from '../page/tree.ts'

export interface Picture {
  src: string
  width?: number
  height?: number
}

export interface CleanOptions {
  /** Where a link to this absolute address leads; undefined leaves only its text. By default, to the address. */
  link?: (url: string) => string | undefined
  /** What stands for this picture leaf; undefined leaves only its description. By default, its own address. */
  picture?: (node: number) => Picture | undefined
  /** Keeps forms and their controls. */
  forms?: boolean
}

/** A link is written again for each paragraph that it holds, and early browsers take none longer. */
const LONGEST_LINK = 2048

/** The reference as an absolute address, if it is one of the web's. */
export function webUrl(page: Page, reference: string | undefined): string | undefined {
  const url = reference ? absoluteUrl(page, reference) : undefined
  return url && /^https?:/.test(url) ? url : undefined
}

/** Undefined for scripts, and for places on the same page, whose ids do not survive. */
export function cleanHref(page: Page, reference: string | undefined, { link }: CleanOptions): string | undefined {
  const url = reference?.startsWith('#') ? undefined : absoluteUrl(page, reference)
  if (!url || !/^(https?|mailto|tel):/.test(url) || url.startsWith(`${page.url.split('#')[0]}#`)) return undefined
  if (url.length > LONGEST_LINK) return undefined
  return link ? link(url) : url
}
