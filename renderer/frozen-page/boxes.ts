import type { Rect } from '../../engine/page/rect.ts'

export type Point = [x: number, y: number]

/** Larger than any page, and small enough to stay exact. */
export const EVERYWHERE: Rect = [-1e8, -1e8, 2e8, 2e8]

export function rectOf({ x, y, width, height }: DOMRect): Rect {
  return [x, y, width, height]
}

/** Has no width or no height if the two do not meet. */
export function intersection(a: Rect, b: Rect): Rect {
  const x = Math.max(a[0], b[0])
  const y = Math.max(a[1], b[1])
  const right = Math.min(a[0] + a[2], b[0] + b[2])
  const bottom = Math.min(a[1] + a[3], b[1] + b[3])
  return [x, y, Math.max(0, right - x), Math.max(0, bottom - y)]
}

export function isEmpty(rect: Rect): boolean {
  return rect[2] <= 0 || rect[3] <= 0
}

export function moved(rect: Rect, [x, y]: Point): Rect {
  return [rect[0] + x, rect[1] + y, rect[2], rect[3]]
}

export function grown(rect: Rect, by: number): Rect {
  return [rect[0] - by, rect[1] - by, rect[2] + 2 * by, rect[3] + 2 * by]
}

export function scaled(rect: Rect, scale: number): Rect {
  return [rect[0] * scale, rect[1] * scale, rect[2] * scale, rect[3] * scale]
}

export function containsPoint(rect: Rect, [x, y]: Point): boolean {
  return x >= rect[0] && y >= rect[1] && x <= rect[0] + rect[2] && y <= rect[1] + rect[3]
}

export function between(a: Point, b: Point): Rect {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])]
}
