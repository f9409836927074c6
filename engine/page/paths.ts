import { groupBy } from '../group-by.ts'
import type { Page, PageNode } from './page.ts'
import { childrenOf } from './tree.ts'

function stepOf({ tag, step }: PageNode): string {
  if (tag === '#shadow' || tag === '#frame') return tag
  return `${tag === '#text' ? 'text()' : tag}[${step}]`
}

/** The node's XPath with every step indexed, as in `/html[1]/body[1]/p[2]/text()[1]`. */
export function pathOf({ nodes }: Page, id: number): string {
  let path = ''
  for (let at = id; at >= 0; at = nodes[at].host ?? nodes[at].parent) path = `/${stepOf(nodes[at])}${path}`
  return path
}

/** The paths that cover these nodes. What is slotted into one from outside has a path of its own. */
export function pathsOf(page: Page, roots: readonly number[]): string[] {
  const { nodes } = page
  const paths: string[] = []
  for (const root of roots) {
    paths.push(pathOf(page, root))
    for (let id = root + 1; id < nodes[root].end; id++) {
      if ((nodes[id].host ?? root) < root) paths.push(pathOf(page, id))
    }
  }
  return paths
}

/** A look-up from paths to node ids that reads each parent's children once. A step without an index means the first. */
export function pathFinder(page: Page): (path: string) => number | undefined {
  const steps = new Map<number, Map<string, number>>()
  const slotted = groupBy(
    [...page.nodes.keys()].filter((id) => page.nodes[id].host !== undefined),
    (id) => page.nodes[id].host,
  )
  const stepsUnder = (parent: number): Map<string, number> => {
    let known = steps.get(parent)
    if (!known) {
      const own = parent < 0 ? [0] : childrenOf(page, parent).filter((id) => page.nodes[id].host === undefined)
      const children = own.concat(slotted.get(parent) ?? [])
      known = new Map(children.map((child) => [stepOf(page.nodes[child]).toLowerCase(), child]))
      steps.set(parent, known)
    }
    return known
  }
  return (path) => {
    if (!path.trim().startsWith('/')) return undefined
    let at: number | undefined = -1
    for (const step of path.trim().toLowerCase().split('/').slice(1)) {
      at = stepsUnder(at).get(step.endsWith(']') || step[0] === '#' ? step : `${step}[1]`)
      if (at === undefined) return undefined
    }
    return at
  }
}
