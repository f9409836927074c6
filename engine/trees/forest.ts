/**
 * Boosted regression trees, stored flat. Every tree is complete: node n has the children 2n + 1 and 2n + 2,
 * and a row goes right when its feature is above the threshold. Tree t adds to output t modulo the number of outputs.
 */
export interface Forest {
  depth: number
  /** Per tree, one entry for each inner node. */
  features: number[]
  thresholds: number[]
  /** Per tree, one entry for each node, in `VALUE_UNIT`s. Only leaves predict; inner values let a prediction be explained. */
  values: number[]
}

/** Rows of equal width, one after another. */
export interface Table {
  width: number
  cells: Float32Array
}

/** Whole numbers of thousandths keep a model file short. */
export const VALUE_UNIT = 0.001

export const rowCount = ({ width, cells }: Table): number => cells.length / width

export const innerNodes = (depth: number): number => 2 ** depth - 1

const BATCH = 128

const packed = new WeakMap<Forest, { features: Uint16Array; thresholds: Float32Array; values: Float32Array }>()

function pack(forest: Forest): { features: Uint16Array; thresholds: Float32Array; values: Float32Array } {
  const arrays = packed.get(forest) ?? {
    features: new Uint16Array(forest.features),
    thresholds: new Float32Array(forest.thresholds),
    values: new Float32Array(forest.values).map((value) => value * VALUE_UNIT),
  }
  packed.set(forest, arrays)
  return arrays
}

/** Each row's outputs, one row after another. */
export function forestMargins(forest: Forest, table: Table, outputs: number): Float64Array {
  const { features, thresholds, values } = pack(forest)
  const { depth } = forest
  const { width, cells } = table
  const inner = innerNodes(depth)
  const rows = rowCount(table)
  const margins = new Float64Array((rows + 3) * outputs)
  // Batches stay in the processor's cache, and four rows go down a tree together so that their reads overlap.
  for (let first = 0; first < rows; first += BATCH)
    for (let tree = 0; tree * inner < features.length; tree++) {
      const splits = tree * inner
      const leaves = tree * (2 * inner + 1)
      for (let row = first; row < rows && row < first + BATCH; row += 4) {
        const rowA = row * width
        const rowB = Math.min(row + 1, rows - 1) * width
        const rowC = Math.min(row + 2, rows - 1) * width
        const rowD = Math.min(row + 3, rows - 1) * width
        let a = 0
        let b = 0
        let c = 0
        let d = 0
        for (let level = 0; level < depth; level++) {
          a = 2 * a + 1 + +(cells[rowA + features[splits + a]] > thresholds[splits + a])
          b = 2 * b + 1 + +(cells[rowB + features[splits + b]] > thresholds[splits + b])
          c = 2 * c + 1 + +(cells[rowC + features[splits + c]] > thresholds[splits + c])
          d = 2 * d + 1 + +(cells[rowD + features[splits + d]] > thresholds[splits + d])
        }
        const at = row * outputs + (tree % outputs)
        margins[at] += values[leaves + a]
        margins[at + outputs] += values[leaves + b]
        margins[at + 2 * outputs] += values[leaves + c]
        margins[at + 3 * outputs] += values[leaves + d]
      }
    }
  return margins.subarray(0, rows * outputs)
}

/** How much each feature moved one output for one row, by following the row down every tree. */
export function forestContributions(
  forest: Forest,
  table: Table,
  row: number,
  output: number,
  outputs: number,
): Float64Array {
  const { features, thresholds, values } = pack(forest)
  const inner = innerNodes(forest.depth)
  const contributions = new Float64Array(table.width)
  for (let tree = output; tree * inner < features.length; tree += outputs) {
    const nodes = tree * (2 * inner + 1)
    for (let node = 0; node < inner; ) {
      const feature = features[tree * inner + node]
      const child = 2 * node + 1 + +(table.cells[row * table.width + feature] > thresholds[tree * inner + node])
      contributions[feature] += values[nodes + child] - values[nodes + node]
      node = child
    }
  }
  return contributions
}

export const NO_TREES: Forest = { depth: 1, features: [], thresholds: [], values: [] }
