/** Weighted tokens. */
export type Bag = Map<string, number>

export function addTo(bag: Bag, token: string, weight = 1): void {
  bag.set(token, (bag.get(token) ?? 0) + weight)
}

export function bagOf(tokens: Iterable<string>): Bag {
  const bag: Bag = new Map()
  for (const token of tokens) addTo(bag, token)
  return bag
}

export function meanOf(bags: Bag[]): Bag {
  const mean: Bag = new Map()
  for (const bag of bags) for (const [token, weight] of bag) addTo(mean, token, weight / bags.length)
  return mean
}

/** The weighted Dice coefficient: 1 for equal bags, 0 for bags that share nothing or are empty. */
export function overlap(a: Bag, b: Bag): number {
  let shared = 0
  let total = 0
  for (const [token, weight] of a) {
    shared += Math.min(weight, b.get(token) ?? 0)
    total += weight
  }
  for (const weight of b.values()) total += weight
  return total ? (2 * shared) / total : 0
}

/** 1 for equal sizes, falling with their ratio. */
export function sizeLikeness(a: number, b: number): number {
  return a === b ? 1 : Math.min(a, b) / Math.max(a, b)
}
