/** A page's doubt, with the key of the ranker that measured it. */
export interface Measured {
  rankerKey: string
  doubt: number
}

/**
 * The pages to measure next, those of `toDo` before the rest of `all`. A new ranker leaves the old doubts standing until it has
 * replaced them. Half of its time goes to the head of the queue, and half to the doubts that are oldest, which
 * `measured` lists first, so that every page's turn comes however often the model changes.
 */
export function nextToMeasure(
  { toDo, all }: Record<'toDo' | 'all', string[]>,
  measured: ReadonlyMap<string, Measured>,
  rankerKey: string,
  most: number,
): string[] {
  const unmeasured = [...new Set([...toDo, ...all])].filter((id) => !measured.has(id))
  if (unmeasured.length) return unmeasured.slice(0, most)
  const staleOf = (ids: string[]): [string, Measured][] => {
    const wanted = new Set(ids)
    return [...measured].filter(([id, own]) => own.rankerKey !== rankerKey && wanted.has(id))
  }
  const oldest = staleOf(toDo)
  const head = oldest.toSorted(([, a], [, b]) => b.doubt - a.doubt).slice(0, most / 2)
  return [...new Set([...head, ...oldest, ...staleOf(all)].map(([id]) => id))].slice(0, most)
}
