import type { PageTemplate } from '../create.ts'
import { type Annotated, elementsOf, type Hpt, type HptElement, type HptRegion, interestOf, unusedId } from '../hpt.ts'
import { templateMatch } from '../match/template-match.ts'
import { placeTitle } from '../relocate/titles.ts'
import { summariseElements } from '../summary.ts'
import { linkCount, type Place, stepOf, type TemplateTree, upFrom } from '../template-tree.ts'

function notesIn(element: HptElement): string[] {
  const parts: Annotated[] = [element, ...(element.kind === 'dynamic' ? element.samples : [])]
  return parts.flatMap(({ notes = [], closingNotes = [] }) => [...notes, ...closingNotes])
}

function addClosingNotes(element: HptElement, notes: string[]): void {
  if (notes.length) element.closingNotes = [...(element.closingNotes ?? []), ...notes]
}

/** The box of a destination: the widest region around it that holds little else but its heading. */
function boxOf(destination: Place): Place {
  const fits = (place: Place): boolean =>
    Boolean(place.parent) && linkCount(place) <= linkCount(destination) + 2 && place.chars <= destination.chars + 200
  return upFrom(destination).findLast(fits) ?? destination
}

/** Static content that has changed becomes dynamic, and dynamic content stays so. Of a link it keeps a sample. */
function turnDynamic(made: PageTemplate, changed: Set<HptElement>): Map<HptElement, HptElement> {
  const turned = new Map<HptElement, HptElement>()
  for (const region of elementsOf(made.hpt.root)) {
    if (region.kind !== 'region') continue
    region.children = region.children.map((child) => {
      if (child.kind !== 'static' || !changed.has(child)) return child
      const dynamic = summariseElements(child.id, [child])
      dynamic.samples = (child.links ?? []).map((href) => ({
        href,
        path: stepOf(child),
        ...(child.text && { text: child.text }),
      }))
      for (const part of [dynamic, ...dynamic.samples]) made.nodes.set(part, made.nodes.get(child) ?? [])
      turned.set(child, dynamic)
      return dynamic
    })
  }
  return turned
}

/**
 * The paper's `updateCommonRegions`: gives the elements of today's template the ids, interest and comments of their
 * matches in the old one. `found` pairs the destinations. Those that are `missing` stay as they were last seen.
 */
export function carryOver(
  old: Hpt,
  tree: TemplateTree,
  made: PageTemplate,
  found: Map<HptElement, HptElement>,
  missing: Place[],
): void {
  const boxes = new Set(missing.map((place) => boxOf(place)))
  const leaveOut = new Set([...found.keys(), ...found.values(), ...[...boxes].map(({ element }) => element)])
  const matches = templateMatch(old.root, made.hpt.root, leaveOut)
  const changed = [...matches].filter(
    ([was, now]) => now.kind === 'static' && (was.kind !== 'static' || was.text !== now.text),
  )
  const turned = turnDynamic(made, new Set(changed.map(([, now]) => now)))
  for (const [was, now] of matches) matches.set(was, turned.get(now) ?? now)
  for (const [was, now] of found) matches.set(was, now)

  const sources = new Map([...matches].map(([was, now]) => [now, was]))
  let nextId = unusedId(old)
  for (const element of elementsOf(made.hpt.root)) {
    const was = sources.get(element)
    element.id = was?.id ?? nextId++
    if (!was) continue
    const { notes, closingNotes, equivalentTo } = was
    Object.assign(
      element,
      interestOf(was),
      notes && { notes },
      closingNotes && { closingNotes },
      equivalentTo && { equivalentTo },
    )
    if (was.surplus) element.surplus = true
    if (was.kind === 'region' && was.pruned && element.kind === 'region') {
      element.pruned = true
      for (const child of element.children) if (!sources.has(child)) child.surplus = true
    }
    if (was.kind === 'dynamic')
      addClosingNotes(
        element,
        was.samples.flatMap(({ notes = [], closingNotes = [] }) => [...notes, ...closingNotes]),
      )
  }

  const kept = new Set([...boxes].flatMap(upFrom))
  /** What stays of an element that today's page lacks: the way to a missing destination, with its headings. */
  const remains = (place: Place, heir: HptElement, inBox: boolean): HptElement[] => {
    const { element, parent, at } = place
    if (matches.has(element)) return []
    const titlesNext = parent && placeTitle(place) && kept.has(parent.children[at + 1]) && !matches.has(parent.element)
    const whole = inBox || boxes.has(place) || Boolean(titlesNext)
    const stays = whole || kept.has(place)
    if (!stays) addClosingNotes(heir, notesIn(element))
    const children = place.children.flatMap((child) => remains(child, heir, whole))
    return stays ? [element.kind === 'region' ? { ...element, children } : element] : []
  }
  for (const place of tree.places) {
    const heir = matches.get(place.element)
    if (!heir) continue
    for (const child of place.children) {
      const left = remains(child, heir, false)
      if (left.length && heir.kind === 'region') (heir as HptRegion).children.splice(child.at, 0, left[0])
    }
  }
}
