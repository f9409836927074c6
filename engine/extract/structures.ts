import type { Grouping, Outline } from './outline.ts'

/** How far a block's log-odds move toward those of the blocks that are built like it. */
const PULL_OF_LOOKS = 0.4
/** A table, list or series is taken whole when this share of it is chosen. */
const MOST = { wholes: 0.5, series: 0.7 }
/** So many paragraphs, tables or lists in a row, between chosen ones of the same flow, are taken with them. */
const LONGEST_GAP = 2
/** What is less likely than this is not taken for its neighbours' sake. */
const LEAST_IN_GAP = 0.05

const logOdds = (probability: number): number => Math.log((probability + 0.002) / (1.002 - probability))

/** By block: the mean value in its group, in which long blocks count somewhat more. Its own, if it is in none. */
function groupMeans(groups: Grouping, letters: Float32Array, values: Float64Array): Float64Array {
  const size = groups.reduce((most, group) => Math.max(most, group + 1), 0)
  const [sums, weights] = [new Float64Array(size), new Float64Array(size)]
  groups.forEach((group, block) => {
    if (group < 0) return
    sums[group] += Math.sqrt(letters[block]) * values[block]
    weights[group] += Math.sqrt(letters[block])
  })
  return values.map((own, block) => (weights[groups[block]] ? sums[groups[block]] / weights[groups[block]] : own))
}

/** Blocks that are built alike share their evidence, so that a weak item is lifted and a stray one sinks. */
export function smooth(probabilities: Float64Array, { looks, letters }: Outline): Float64Array {
  const means = groupMeans(looks, letters, probabilities)
  return probabilities.map(
    (own, block) => 1 / (1 + Math.exp(-(1 - PULL_OF_LOOKS) * logOdds(own) - PULL_OF_LOOKS * logOdds(means[block]))),
  )
}

/** The text blocks in order, with those of one table or list together. */
function unitsOf({ letters, wholes }: Outline): number[][] {
  const units: number[][] = []
  for (const [block, whole] of wholes.entries()) {
    if (!letters[block]) continue
    const last = units.at(-1)
    if (last && whole >= 0 && wholes[last[0]] === whole) last.push(block)
    else units.push([block])
  }
  return units
}

/** Adds what a choice lacks of the tables, lists, series and runs of paragraphs that it mostly holds. */
export function completed(chosen: boolean[], probabilities: Float64Array, outline: Outline): boolean[] {
  const { letters, flows, headings } = outline
  const shares = Float64Array.from(chosen, Number)
  const [wholes, series] = [outline.wholes, outline.series].map((groups) => groupMeans(groups, letters, shares))
  const taken = chosen.map((own, block) => own || wholes[block] >= MOST.wholes || series[block] >= MOST.series)

  const likelihoods = groupMeans(outline.wholes, letters, probabilities)
  const units = unitsOf(outline)
  let last = -1
  for (const [at, unit] of units.entries()) {
    if (!unit.every((block) => taken[block])) continue
    if (last >= 0 && at - last - 1 <= LONGEST_GAP)
      for (const between of units.slice(last + 1, at)) {
        const [first] = between
        const flowsOn = flows[first] >= 0 && [units[last], unit].some(([end]) => flows[end] === flows[first])
        if (flowsOn && likelihoods[first] >= LEAST_IN_GAP) for (const block of between) taken[block] = true
      }
    last = at
  }
  // A heading is not left with nothing under it.
  for (const [at, unit] of units.slice(1).entries()) {
    const [[before], [first]] = [units[at], unit]
    const isHeaded = headings[before] && !headings[first] && flows[first] >= 0 && flows[before] === flows[first]
    if (isHeaded && taken[before] && !taken[first]) for (const block of unit) taken[block] = true
  }
  return taken
}
