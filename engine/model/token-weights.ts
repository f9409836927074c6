import type { Tokens } from '../features/tokens.ts'
import { attached } from '../remembered.ts'
import { VALUE_UNIT } from '../trees/forest.ts'

/** A linear model of tokens: for each hash, a weight for each output, in `VALUE_UNIT`s. */
export interface TokenWeights {
  hashes: number[]
  weights: number[]
}

export const NO_TOKENS: TokenWeights = { hashes: [], weights: [] }

/** Finds a hash's place, or -1. A page has some 30,000 tokens, for which this table is much quicker than a `Map`. */
const placeFinder = attached(({ hashes }: TokenWeights) => {
  const mask = 2 ** (34 - Math.clz32(hashes.length)) - 1
  const keys = Int32Array.from(hashes)
  const places = new Int32Array(mask + 1).fill(-1)
  const slotOf = (hash: number): number => {
    let slot = hash & mask
    while (places[slot] >= 0 && keys[places[slot]] !== hash) slot = (slot + 1) & mask
    return slot
  }
  for (const [place, hash] of keys.entries()) places[slotOf(hash)] = place
  return (hash: number): number => places[slotOf(hash)]
})

/** Each block's outputs, one block after another. */
export function tokenMargins(model: TokenWeights, { starts, hashes, values }: Tokens, outputs: number): Float64Array {
  const placeOf = placeFinder(model)
  const { weights } = model
  const margins = new Float64Array((starts.length - 1) * outputs)
  for (let block = 0; block + 1 < starts.length && weights.length; block++)
    for (let at = starts[block]; at < starts[block + 1]; at++) {
      const place = placeOf(hashes[at])
      if (place < 0) continue
      const value = values[at] * VALUE_UNIT
      for (let output = 0; output < outputs; output++)
        margins[block * outputs + output] += value * weights[place * outputs + output]
    }
  return margins
}

/** How much each of a block's tokens moved one output. */
export function tokenContributions(
  model: TokenWeights,
  { starts, hashes, values }: Tokens,
  block: number,
  output: number,
  outputs: number,
): number[] {
  return Array.from(hashes.subarray(starts[block], starts[block + 1]), (hash, at) => {
    const place = placeFinder(model)(hash)
    return place < 0 ? 0 : values[starts[block] + at] * VALUE_UNIT * model.weights[place * outputs + output]
  })
}
