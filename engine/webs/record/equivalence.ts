import { remembered } from '../../remembered.ts'
import { addressKey } from '../address.ts'
import { contentKey } from '../article.ts'
import { type Address, addressOf, elementsOf, type Hpt, type HptElement } from '../hpt.ts'
import type { EntryPoint } from '../web.ts'

function earlierThan(entry: EntryPoint, hpt: Hpt): Hpt[] {
  return entry.templates.slice(0, Math.max(0, entry.templates.indexOf(hpt)))
}

/**
 * Sets `equivalentTo` on the largest elements of `hpt` that repeat an element of an earlier template of its entry
 * point. Regions are equivalent if all their content is, and links if they lead to the same page.
 */
export function setEquivalences(entry: EntryPoint, hpt: Hpt): void {
  let kinds = 0
  const numberOf = remembered((_description: string) => kinds++)
  const kindOf: (element: HptElement) => number = remembered((element) => {
    if (element.kind === 'region') return numberOf(`region ${element.children.map(kindOf)}`)
    if (element.kind === 'dynamic') return kinds++
    return numberOf(
      element.links?.length === 1 ? `link ${addressKey(element.links[0])}` : `text ${contentKey(element)}`,
    )
  })
  const primaries = new Map<number, Address>()
  for (const earlier of earlierThan(entry, hpt)) {
    for (const element of elementsOf(earlier.root)) {
      if (!primaries.has(kindOf(element))) primaries.set(kindOf(element), addressOf(earlier, element))
    }
  }
  const visit = (element: HptElement): void => {
    const primary = element === hpt.root ? undefined : primaries.get(kindOf(element))
    if (primary && !elementsOf(element).some(({ isDestination }) => isDestination)) element.equivalentTo = primary
    else if (element.kind === 'region') element.children.forEach(visit)
  }
  visit(hpt.root)
}

/** The first static link to this address in the entry point's tree: where interest in it is recorded. */
export function primaryLink(entry: EntryPoint, address: string): { hpt: Hpt; element: HptElement } | undefined {
  const key = addressKey(address)
  const links = entry.templates
    .filter(({ shared }) => !shared)
    .flatMap((hpt) => elementsOf(hpt.root).map((element) => ({ hpt, element })))
    .filter(
      ({ element }) => element.kind === 'static' && element.links?.length === 1 && addressKey(element.links[0]) === key,
    )
  return links.find(({ element }) => element.isDestination) ?? links[0]
}
