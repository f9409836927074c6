import { groupBy } from '../../group-by.ts'
import { type Address, addressOf, elementsOf, type Hpt, type HptElement, splitAddress } from '../hpt.ts'

// What a schema cannot check.

export interface Fault {
  hpt: Hpt
  element?: HptElement
  message: string
}

interface Step<Node> {
  to: Node
  hpt: Hpt
  element: HptElement
}

function checkIds(hpt: Hpt): Fault[] {
  const elements = elementsOf(hpt.root)
  const places = new Map<number, number>()
  const faults: Fault[] = []
  elements.forEach((element, place) => {
    if (places.has(element.id)) faults.push({ hpt, element, message: `Another element has the id ${element.id} too.` })
    else places.set(element.id, place)
  })

  const ends = new Map<HptElement, number>()
  for (let place = elements.length - 1; place >= 0; place--) {
    const element = elements[place]
    const last = element.kind === 'region' ? element.children.at(-1) : undefined
    const end = (last && ends.get(last)) ?? place + 1
    ends.set(element, end)
    for (const id of (element.kind === 'region' && element.contains) || []) {
      const at = places.get(id)
      const target = at === undefined ? undefined : elements[at]
      let wrong: string | undefined
      if (at === undefined || !target) wrong = 'but no element has that id'
      else if (at < place || at >= end) wrong = 'which is not inside this region'
      else if (!target.isDestination && !(at > place && target.kind === 'region' && target.contains?.length)) {
        wrong = 'which leads to no destination'
      }
      if (wrong) faults.push({ hpt, element, message: `"contains" names ${id}, ${wrong}.` })
    }
  }
  return faults
}

/** The steps that lie on a cycle or between cycles: what is left when all sources and sinks are peeled away. */
function cyclicSteps<Node>(steps: (Step<Node> & { from: Node })[]): Step<Node>[] {
  let left = steps
  for (const [near, far] of [['from', 'to'] as const, ['to', 'from'] as const]) {
    const waitingOn = new Map<Node, number>()
    const leaving = groupBy(left, (step) => step[near])
    for (const step of left) waitingOn.set(step[far], (waitingOn.get(step[far]) ?? 0) + 1)
    const free = new Set([...leaving.keys()].filter((node) => !waitingOn.has(node)))
    for (const node of free) {
      for (const step of leaving.get(node) ?? []) {
        const count = (waitingOn.get(step[far]) ?? 0) - 1
        waitingOn.set(step[far], count)
        if (!count) free.add(step[far])
      }
    }
    left = left.filter((step) => !free.has(step[near]))
  }
  return left
}

function checkAddresses(templates: Hpt[], complete: boolean): Fault[] {
  const all = templates.flatMap((hpt) => elementsOf(hpt.root).map((element) => ({ hpt, element })))
  const known = new Set(all.map(({ hpt, element }) => addressOf(hpt, element)))
  const ids = new Set(templates.map(({ id }) => id))
  const faults: Fault[] = []
  const equivalences: (Step<Address> & { from: Address })[] = []
  const links: (Step<number> & { from: number })[] = []
  for (const { hpt, element } of all) {
    for (const name of ['nextElement', 'equivalentTo'] as const) {
      const address = element[name]
      if (!address) continue
      const [template, id] = splitAddress(address)
      if (!known.has(address)) {
        const lack = ids.has(template)
          ? `template ${template} has no element ${id}`
          : `there is no template ${template}`
        if (complete || ids.has(template))
          faults.push({ hpt, element, message: `"${name}" is ${address}, but ${lack}.` })
      } else if (name === 'equivalentTo')
        equivalences.push({ from: addressOf(hpt, element), to: address, hpt, element })
      else links.push({ from: hpt.id, to: template, hpt, element })
    }
  }
  return faults.concat(
    cyclicSteps(equivalences).map(({ hpt, element, to }) => ({
      hpt,
      element,
      message: `"equivalentTo" is ${to}, which makes a cycle: no primary element is ever reached.`,
    })),
    cyclicSteps(links).map(({ hpt, element }) => ({
      hpt,
      element,
      message: `"nextElement" is ${element.nextElement}, which makes a cycle: the templates must form a tree.`,
    })),
  )
}

/** The faults of a template by itself. Addresses in other templates are taken on trust. */
export function checkTemplate(hpt: Hpt): Fault[] {
  return checkIds(hpt).concat(checkAddresses([hpt], false))
}

/** The faults of all the templates of a personal web. */
export function checkTemplates(templates: Hpt[]): Fault[] {
  const first = new Map(templates.toReversed().map((hpt) => [hpt.id, hpt]))
  const twins = templates
    .filter((hpt) => first.get(hpt.id) !== hpt)
    .map((hpt) => ({ hpt, message: `Another template has the id ${hpt.id} too.` }))
  return twins.length ? twins : templates.flatMap(checkIds).concat(checkAddresses(templates, true))
}
