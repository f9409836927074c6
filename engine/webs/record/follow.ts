import { UserError } from '../../errors.ts'
import type { PageTemplate } from '../create.ts'
import { type Address, addressOf, type HptElement, setContains } from '../hpt.ts'
import type { Judged } from '../judged.ts'
import { type Marks, markRegion, regionAt } from '../mark.ts'
import { type Group, type Place, type TemplateTree, templateTreeOf } from '../template-tree.ts'
import { type EntryPoint, entryOf, nextTemplate, type PersonalWeb, templateById, treeOrder } from '../web.ts'
import { addPage, templateAt, updateIn } from './pages.ts'

/** Makes a destination of a region, unless the region is or was one already. */
export function destinationFor(made: PageTemplate, tree: TemplateTree, found: Group | Place, seen: string): HptElement {
  const inside = 'links' in found ? found.links.map(({ place }) => place) : found.children
  const known = inside.find(
    ({ element }) => element.kind === 'dynamic' && element.holds === ('links' in found ? 'links' : 'text'),
  )
  return known?.element ?? Object.assign(markRegion(made, tree, found), { seen })
}

/** "Follow this": makes the region at these nodes a destination that does not lapse. Its page is kept on purpose. */
export function followRegion(web: PersonalWeb, judged: Judged, marks: Marks, seen: string, template?: number): Address {
  const known = template === undefined ? templateAt(web, judged.page.url) : templateById(web, template)
  const made = known ? updateIn(entryOf(web, known.id) as EntryPoint, known, judged, { seen }) : addPage(web, judged)
  const tree = templateTreeOf(made.hpt)
  const found = regionAt(made, tree, marks)
  if (found === tree.places[0]) throw new UserError('Point at a list of links or a box of text, not at the whole page.')
  const destination = Object.assign(destinationFor(made, tree, found, seen), {
    isDestination: true,
    pinned: true,
    recency: 1,
  })
  setContains(made.hpt.root)
  keepWayTo(web, made.hpt.id)
  return addressOf(made.hpt, destination)
}

/** A region that does not lapse would still be lost if the links that lead to its page did. */
function keepWayTo(web: PersonalWeb, template: number): void {
  for (const hpt of entryOf(web, template)?.templates ?? []) {
    for (const { element } of templateTreeOf(hpt).places) {
      const next = nextTemplate(web, element)
      if (next && treeOrder(web, next).some(({ id }) => id === template))
        Object.assign(element, { isDestination: true, pinned: true })
    }
  }
}
