/** A symmetric weight T(i, j) between different blocks, kept in a form that costs far less than all the pairs. */
export interface PairTerm {
  /** Adds `factor` · Σⱼ T(i, j) · mass[j] to each `into[i]`. */
  spread(mass: Float64Array, into: Float64Array, factor: number): void
  /** Adds `factor` · T(block, j) to each `into[j]`. */
  addRow(block: number, into: Float64Array, factor: number): void
}

/** Lists of entries, one after another: list `k` is the entries `starts[k] … starts[k + 1] - 1`. */
interface Lists {
  starts: Int32Array
  items: Int32Array
  values: Float64Array
}

/** A sparse matrix, gathered entry by entry. */
export class Entries {
  readonly rows: number[] = []
  readonly columns: number[] = []
  readonly values: number[] = []

  add(row: number, column: number, value: number): void {
    this.rows.push(row)
    this.columns.push(column)
    this.values.push(value)
  }
}

function gather(count: number, lists: number[], items: number[], values: number[]): Lists {
  const starts = new Int32Array(count + 1)
  for (const list of lists) starts[list + 1]++
  for (let list = 0; list < count; list++) starts[list + 1] += starts[list]
  const free = starts.slice()
  const gathered = { starts, items: new Int32Array(lists.length), values: new Float64Array(lists.length) }
  for (let entry = 0; entry < lists.length; entry++) {
    const at = free[lists[entry]]++
    gathered.items[at] = items[entry]
    gathered.values[at] = values[entry]
  }
  return gathered
}

/** A term that is 0 but for the listed pairs. Each pair is given once. */
export function listedPairs(size: number, { rows, columns, values: given }: Entries): PairTerm {
  const { starts, items, values } = gather(size, rows.concat(columns), columns.concat(rows), given.concat(given))
  return {
    spread(mass, into, factor) {
      for (let block = 0; block < size; block++) {
        let sum = 0
        for (let at = starts[block], end = starts[block + 1]; at < end; at++) sum += values[at] * mass[items[at]]
        into[block] += factor * sum
      }
    },
    addRow(block, into, factor) {
      for (let at = starts[block]; at < starts[block + 1]; at++) into[items[at]] += factor * values[at]
    },
  }
}

/**
 * A term that is the dot product of two blocks' sparse vectors: a row per block, a column per word, tag or edge.
 * Mass is pooled by column and handed back, so a step costs as much as the entries, however many pairs they join.
 */
export function sharedKeys(size: number, keyCount: number, { rows, columns, values: given }: Entries): PairTerm {
  const { starts, items, values } = gather(keyCount, columns, rows, given)
  const sharedByTwo = Int32Array.from({ length: keyCount }, (_, key) => key).filter(
    (key) => starts[key + 1] - starts[key] > 1,
  )
  let byBlock: Lists | undefined
  return {
    spread(mass, into, factor) {
      for (let k = 0; k < sharedByTwo.length; k++) {
        const start = starts[sharedByTwo[k]]
        const end = starts[sharedByTwo[k] + 1]
        let pool = 0
        for (let at = start; at < end; at++) pool += values[at] * mass[items[at]]
        for (let at = start; at < end; at++)
          into[items[at]] += factor * values[at] * (pool - values[at] * mass[items[at]])
      }
    },
    addRow(block, into, factor) {
      byBlock ??= gather(size, rows, columns, given)
      for (let own = byBlock.starts[block]; own < byBlock.starts[block + 1]; own++) {
        const key = byBlock.items[own]
        const scale = factor * byBlock.values[own]
        for (let at = starts[key]; at < starts[key + 1]; at++)
          if (items[at] !== block) into[items[at]] += scale * values[at]
      }
    },
  }
}
