import type { Tokens } from '../features/tokens.ts'
import { attached } from '../remembered.ts'
import { VALUE_UNIT } from '../trees/forest.ts'

/** A linear model of tokens: for each hash, a weight for each output, in `VALUE_UNIT`s. */
export interface TokenWeights {
  hashes: number[]
  weights: number[]
}

export const NO_TOKENS: TokenWeights = { hashes: [], weights: [] }

const placesOf = attached(({ hashes }: TokenWeights) => new Map(hashes.map((hash, place) => [hash, place])))

/** Each block's outputs, one block after another. */
export function tokenMargins(model: TokenWeights, { starts, hashes, values }: Tokens, outputs: number): Float64Array {
  const places = placesOf(model)
  const { weights } = model
  const margins = new Float64Array((starts.length - 1) * outputs)
  for (let block = 0; block + 1 < starts.length && places.size; block++)
    for (let at = starts[block]; at < starts[block + 1]; at++) {
      const place = places.get(hashes[at])
      if (place === undefined) continue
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
    const place = placesOf(model).get(hash)
    return place === undefined ? 0 : values[starts[block] + at] * VALUE_UNIT * model.weights[place * outputs + output]
  })
}
