import { toHtml } from '../clean-html/serialise.ts'
import { type CleanElement, type CleanNode, isElement, isHeading, textOf } from '../clean-html/tree.ts'

const encoder = new TextEncoder()

export function byteLength(text: string): number {
  return encoder.encode(text).length
}

function sizeOf(nodes: CleanNode[]): number {
  return byteLength(toHtml(nodes))
}

/** Pieces of at most `room` bytes that end at a space or line end where there is one. */
function splitText(text: string, room: number): string[] {
  // No character is written in more than six bytes, so a piece this long always fits.
  const longest = Math.max(1, Math.floor(room / 6))
  const pieces = text.match(new RegExp(`[^]{1,${longest}}(?:$|(?<=\\s))|[^]{1,${longest}}`, 'gu'))
  return pieces ?? []
}

function splitElement(node: CleanElement, room: number, firstRoom: number): CleanNode[] {
  const [first] = node.children
  const headed = node.tag === 'table' && isElement(first, 'tr') && first.children.every((cell) => isElement(cell, 'th'))
  const header = headed && node.children.length > 1 && sizeOf([first]) < room / 4 ? [first] : []
  const longestStart = node.tag === 'ol' ? ' start="1000000"'.length : 0
  const overhead = sizeOf([{ ...node, children: header }]) + longestStart
  // An address or a nesting that fills a part by itself gives way to the text.
  if (overhead > room * 0.75) return splitText(textOf(node), room)
  let start = Number(node.attrs.start ?? 1)
  return pack(node.children.slice(header.length), room - overhead, firstRoom - overhead).map((children) => {
    const attrs = node.tag === 'ol' && start !== 1 ? { ...node.attrs, start: `${start}` } : node.attrs
    start += children.length
    return { ...node, attrs, children: [...header, ...children] }
  })
}

function pack(nodes: readonly CleanNode[], room: number, firstRoom: number): CleanNode[][] {
  const parts: CleanNode[][] = [[]]
  let left = firstRoom
  const place = (piece: CleanNode, size: number): void => {
    if (size > left) {
      const full = parts[parts.length - 1]
      // A heading stays with what it heads.
      const carried = isHeading(full.at(-1)) && sizeOf(full.slice(-1)) + size <= room ? full.splice(-1) : []
      parts.push(carried)
      left = room - sizeOf(carried)
    }
    parts[parts.length - 1].push(piece)
    left -= size
  }
  for (const node of nodes) {
    const size = sizeOf([node])
    const holdsBlocks = isElement(node, 'ul', 'ol', 'dl', 'table', 'blockquote', 'div')
    if (size <= left || (size <= room && !(holdsBlocks && size > room / 2))) place(node, size)
    else {
      const pieces = typeof node === 'string' ? splitText(node, room) : splitElement(node, room, left)
      for (const piece of pieces) place(piece, sizeOf([piece]))
    }
  }
  return parts.filter((part) => part.length > 0)
}

/** Parts of at most `room` bytes of HTML each. A block is cut only if it is larger than a part by itself. */
export function splitIntoParts(nodes: readonly CleanNode[], room: number): CleanNode[][] {
  const parts = pack(nodes, room, room)
  return parts.length > 0 ? parts : [[]]
}
