import type { CategoryGraph } from '../graph/graph.ts'
import { weightsFrom } from './edges.ts'

export interface Step {
  block: number
  how: 'start' | 'edge' | 'stay' | 'restart'
}

/** A place drawn with chances in proportion to the weights; undefined if all are 0. */
function draw(weights: Float64Array, random: () => number): number | undefined {
  let left = random() * weights.reduce((sum, weight) => sum + weight, 0)
  const place = weights.findIndex((weight) => {
    left -= weight
    return left < 0
  })
  return place < 0 ? undefined : place
}

/** The path of a single walker, who follows an edge with chance d, and otherwise stays or restarts. */
export function sendWalker(graph: CategoryGraph, start: number, steps: number, random: () => number): Step[] {
  const path: Step[] = [{ block: start, how: 'start' }]
  const row = new Float64Array(graph.size)
  while (path.length <= steps) {
    const { block } = path[path.length - 1]
    const follows = random() < graph.damping
    if (follows) weightsFrom(graph, block, row)
    const chances = follows ? row : graph.restart
    const next = chances && draw(chances, random)
    path.push(
      next === undefined || (follows && next === block)
        ? { block, how: 'stay' }
        : { block: next, how: follows ? 'edge' : 'restart' },
    )
  }
  return path
}
