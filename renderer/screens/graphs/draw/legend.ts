import { CATEGORIES } from '../../../../engine/scheme/paper-scheme.ts'
import { GRAPH_TITLES } from '../state.ts'
import { figures } from '../words.ts'
import type { Figure } from './figure.ts'
import { circle, type Painting, type Pen, textWidth } from './pen.ts'

const LEGEND_HEIGHT = 26
const LEAST_FIGURE_WIDTH = 660

interface Key {
  /** The ranks of the smallest and the largest mark. Small multiples have no one scale. */
  ranks?: [number, number]
  /** In a matrix, the weights of the faintest and the fullest cell. */
  weights?: [number, number]
}

/** One line that says what colour, size and shade mean. Where it would not fit, the categories go by their letters. */
export function legend(key?: Key): Painting {
  const { ranks, weights } = key ?? {}
  return (pen: Pen, width) => {
    const y = LEGEND_HEIGHT / 2
    const { muted } = pen.palette
    let x = 10
    const entry = (text: string, radius: number, fill: string, opacity = 1): void => {
      pen.shape((path) => circle(path, x + radius, y, radius), { fill, opacity })
      pen.text(text, x + 2 * radius + 4, y, { colour: muted })
      x += 2 * radius + textWidth(text) + 14
    }
    const short = width < (weights ? 810 : 640)
    for (const category of CATEGORIES)
      entry(short ? GRAPH_TITLES[category][0] : GRAPH_TITLES[category], 4, pen.palette[category])
    if (!key) return
    x += 8
    entry(ranks ? `rank ${figures(ranks[0])}` : 'low rank', 1.8, muted)
    entry(ranks ? `≥ ${figures(ranks[1])}` : 'high rank', 7, muted)
    if (!weights) return
    entry(`weight ${figures(weights[0])}`, 5, muted, 0.2)
    entry(`≥ ${figures(weights[1])}`, 5, muted)
  }
}

/** A view with a line above that says what it is, and its legend below. */
export function captioned(view: Figure, caption: string, key?: Key): Figure {
  const width = Math.max(view.width, LEAST_FIGURE_WIDTH)
  return {
    width,
    height: view.height + 2 * LEGEND_HEIGHT,
    paint(pen) {
      pen.text(caption, 10, LEGEND_HEIGHT / 2, { size: 12 })
      pen.within([(width - view.width) / 2, LEGEND_HEIGHT, view.width, view.height], () =>
        view.paint(pen, view.width, view.height),
      )
      pen.within([0, LEGEND_HEIGHT + view.height, width, LEGEND_HEIGHT], () => legend(key)(pen, width, LEGEND_HEIGHT))
    },
  }
}
