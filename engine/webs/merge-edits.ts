import { addressOf, elementsOf, type Hpt, type HptElement, type HptRegion, setContains, unusedId } from './hpt.ts'

type Values = Record<string, unknown>

interface Spot {
  element: HptElement
  parent?: HptRegion
}

/** These follow from where the elements stand, and are not merged as values. */
const STRUCTURE = new Set(['root', 'children', 'contains'])

const isValues = (value: unknown): value is Values => typeof value === 'object' && !Array.isArray(value)

function changedNames(before: object, after: object): string[] {
  const [was, is] = [before, after] as Values[]
  const differs = (name: string): boolean => JSON.stringify(was[name]) !== JSON.stringify(is[name])
  return Object.keys({ ...was, ...is }).filter((name) => !STRUCTURE.has(name) && differs(name))
}

function applyChanges(target: object, before: object, after: object): void {
  const [values, was, is] = [target, before, after] as Values[]
  for (const name of changedNames(was, is)) {
    const inner = [values[name], was[name], is[name]]
    if (inner.every(isValues)) applyChanges(inner[0], inner[1], inner[2])
    else if (is[name] === undefined) delete values[name]
    else values[name] = is[name]
  }
}

/** By id, in document order, without the root. */
function spotsOf({ root }: Hpt): Map<number, Spot> {
  const spots = new Map<number, Spot>()
  const visit = (parent: HptElement): void => {
    if (parent.kind !== 'region') return
    for (const element of parent.children) {
      spots.set(element.id, { element, parent })
      visit(element)
    }
  }
  visit(root)
  return spots
}

/** Where one id means two things, the draft's element takes a new one. */
function avoidClashes(base: Hpt, draft: Hpt, current: Hpt): void {
  const [before, now] = [base, current].map(spotsOf)
  let free = Math.max(...[base, draft, current].map(unusedId))
  const [, ...elements] = elementsOf(draft.root)
  for (const element of elements) {
    const other = element.id === current.root.id ? current.root : now.get(element.id)?.element
    if (!other) continue
    const sameSort = (other.kind === 'region') === (element.kind === 'region')
    if (before.has(element.id) ? sameSort : other !== current.root && !changedNames(other, element).length) continue
    const address = addressOf(draft, element)
    element.id = free++
    for (const one of elements) if (one.equivalentTo === address) one.equivalentTo = addressOf(draft, element)
  }
}

function isReordered(was: HptRegion, is: HptRegion): boolean {
  const [before, after] = [was, is].map(({ children }) => new Set(children.map(({ id }) => id)))
  return [...before].filter((id) => after.has(id)).join() !== [...after].filter((id) => before.has(id)).join()
}

/** Carries the draft's new values, new elements and moves over to `merged`. */
function applyEdits(base: Hpt, draft: Hpt, merged: Hpt): void {
  const [before, mine, now] = [base, draft, merged].map(spotsOf)
  const reordered = new Set(
    elementsOf(draft.root).filter((is) => {
      const was = is === draft.root ? base.root : before.get(is.id)?.element
      return is.kind === 'region' && was?.kind === 'region' && isReordered(was, is)
    }),
  )
  /** Puts the element where the draft has it, with those around it that are lacking. */
  function place(element: HptElement): HptElement {
    const parent = mine.get(element.id)?.parent as HptRegion
    const target = (parent === draft.root ? merged.root : (now.get(parent.id)?.element ?? place(parent))) as HptRegion
    const spot = now.get(element.id) ?? { element: { ...element, ...(element.kind === 'region' && { children: [] }) } }
    if (elementsOf(spot.element).includes(target)) return spot.element
    spot.parent?.children.splice(spot.parent.children.indexOf(spot.element), 1)
    const earlier = parent.children
      .slice(0, parent.children.indexOf(element))
      .findLast(({ id }) => now.get(id)?.parent === target)
    target.children.splice(target.children.findIndex(({ id }) => id === earlier?.id) + 1, 0, spot.element)
    now.set(element.id, { element: spot.element, parent: target })
    return spot.element
  }

  applyChanges(merged, base, draft)
  applyChanges(merged.root, base.root, draft.root)
  for (const [id, { element, parent }] of mine) {
    const was = before.get(id)
    const stayed = was?.parent?.id === parent?.id || (was?.parent === base.root && parent === draft.root)
    if (!was || !stayed || reordered.has(parent as HptRegion)) place(element)
    if (was && changedNames(was.element, element).length)
      applyChanges(now.get(id)?.element ?? place(element), was.element, element)
  }
}

/** Removes what the draft has deleted, short of destinations that were chosen since, and marks where it stood. */
function applyDeletions(base: Hpt, draft: Hpt, merged: Hpt): void {
  const [before, mine] = [base, draft].map(spotsOf)
  const isDeleted = ({ id }: HptElement): boolean => before.has(id) && !mine.has(id)
  const survives = (element: HptElement, inDeleted: boolean): boolean => {
    const was = before.get(element.id)?.element
    const deleted = (inDeleted && !mine.has(element.id)) || isDeleted(element)
    if (element.kind === 'region') {
      element.children = element.children.filter((child) => survives(child, deleted))
      const own = element === merged.root ? base.root : was
      if (own?.kind === 'region' && own.children.some(isDeleted)) element.pruned = true
      if (element.children.length) return true
    }
    return !deleted || Boolean((element.isDestination && !was?.isDestination) || (element.pinned && !was?.pinned))
  }
  survives(merged.root, false)
}

/** One side may point at an element that the other has removed. */
function dropStaleEquivalences(hpt: Hpt): void {
  const elements = elementsOf(hpt.root)
  const known = new Set(elements.map((element) => addressOf(hpt, element)))
  for (const element of elements) {
    const { equivalentTo } = element
    if (equivalentTo?.startsWith(`${hpt.id}.`) && !known.has(equivalentTo)) delete element.equivalentTo
  }
}

/**
 * A three-way merge by element id: `current`, with the edits that made `draft` of `base`. Where both changed one
 * value, the draft's holds. None of the three is altered.
 */
export function mergeEdits(base: Hpt, draft: Hpt, current: Hpt): Hpt {
  const [edited, merged] = [draft, current].map((hpt) => structuredClone(hpt))
  avoidClashes(base, edited, merged)
  applyEdits(base, edited, merged)
  applyDeletions(base, edited, merged)
  dropStaleEquivalences(merged)
  setContains(merged.root)
  return merged
}
