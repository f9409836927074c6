import {
  type Address,
  type Annotated,
  destinationsOf,
  elementById,
  elementsOf,
  type Hpt,
  type HptElement,
  setContains,
  splitAddress,
} from './hpt.ts'

/** Where browsing starts, and the tree of templates that grew from there. */
export interface EntryPoint extends Annotated {
  title: string
  /** The id of the web that it was imported from, if that is another. */
  source?: string
  /** The first is the entry page's. Its id identifies the entry point, and its `url` is where it starts. */
  templates: Hpt[]
  /** The comments on the index's lines for its templates, by template id. */
  listings?: Record<number, Annotated>
}

/** Plain data that survives JSON. Template ids are unique in the whole web. */
export interface PersonalWeb extends Annotated {
  /** Stays the same through export and import. */
  id: string
  name: string
  entryPoints: EntryPoint[]
  trailingNotes?: string[]
}

export function templatesOf(web: PersonalWeb): Hpt[] {
  return web.entryPoints.flatMap((entry) => entry.templates)
}

export function templateById(web: PersonalWeb, id: number): Hpt | undefined {
  return templatesOf(web).find((hpt) => hpt.id === id)
}

export function entryOf(web: PersonalWeb, template: number): EntryPoint | undefined {
  return web.entryPoints.find((entry) => entry.templates.some((hpt) => hpt.id === template))
}

export function unusedTemplateId(web: PersonalWeb): number {
  return templatesOf(web).reduce((most, { id }) => Math.max(most, id), 0) + 1
}

export function resolveAddress(web: PersonalWeb, address: Address): { hpt: Hpt; element: HptElement } | undefined {
  const [template, id] = splitAddress(address)
  const hpt = templateById(web, template)
  const element = hpt && elementById(hpt, id)
  return hpt && element && { hpt, element }
}

/** The template of the pages that a destination's links lead to. */
export function nextTemplate(web: PersonalWeb, { nextElement }: HptElement): Hpt | undefined {
  return nextElement && templateById(web, splitAddress(nextElement)[0])
}

/** The template and those that its destinations lead to, each once, depth first: the paper's tree order. */
export function treeOrder(web: PersonalWeb, top: Hpt): Hpt[] {
  const seen = new Set<Hpt>()
  const waiting = [top]
  for (let hpt = waiting.pop(); hpt; hpt = waiting.pop()) {
    if (seen.has(hpt)) continue
    seen.add(hpt)
    for (const destination of destinationsOf(hpt).reverse()) {
      const next = nextTemplate(web, destination)
      if (next) waiting.push(next)
    }
  }
  return [...seen]
}

/** What was deleted by hand stays out, unless the person has since chosen something in it. */
function dropSurplus({ root }: Hpt): void {
  const isWanted = (child: HptElement): boolean =>
    !child.surplus || elementsOf(child).some(({ isDestination, visits }) => isDestination || visits)
  for (const element of elementsOf(root)) {
    if (element.kind === 'region') element.children = element.children.filter(isWanted)
    delete element.surplus
  }
}

/** Drops surplus elements and the addresses that lead nowhere, and renews `contains`. */
export function tidyWeb(web: PersonalWeb): void {
  const templates = templatesOf(web)
  templates.forEach(dropSurplus)
  const known = new Set(templates.flatMap((hpt) => elementsOf(hpt.root).map(({ id }) => `${hpt.id}.${id}`)))
  for (const hpt of templates) {
    for (const element of elementsOf(hpt.root)) {
      if (element.nextElement && !known.has(element.nextElement)) delete element.nextElement
      if (element.equivalentTo && !known.has(element.equivalentTo)) delete element.equivalentTo
    }
    setContains(hpt.root)
  }
}
