import { anchorOf, coverOf } from '../labels/anchors.ts'
import type { PageEvent, Stamped } from '../labels/events.ts'
import { labelEvents } from '../labels/label-events.ts'
import type { Page } from '../page/page.ts'
import { UNSEEN_TAGS } from '../page/tags.ts'
import { leavesOf } from '../page/tree.ts'
import { LEFT_OUT } from '../scheme/categories.ts'

/** The texts that the page holds and does not show. */
export function unseenTexts({ nodes }: Page): number[] {
  const texts: number[] = []
  for (let id = 0; id < nodes.length; id++) {
    const { tag, leaf, text, end } = nodes[id]
    if (leaf || UNSEEN_TAGS.has(tag)) id = end - 1
    else if (/\S/.test(text)) texts.push(id)
  }
  return texts
}

/**
 * What was said of a page, said of its unfolded capture `id`, which numbers its nodes alike. Every label keeps its
 * author, its time and exactly its leaves, so nobody is made to say anything of text that they did not see.
 */
export function carriedEvents(events: readonly Stamped[], folded: Page, unfolded: Page, id: string): PageEvent[] {
  const fresh = coverOf(
    unfolded,
    leavesOf(unfolded, 0).filter((leaf) => !folded.nodes[leaf].leaf),
  )
  const kept = (node: number): number[] => leavesOf(folded, node).filter((leaf) => unfolded.nodes[leaf].leaf)
  const statuses = new Map(events.flatMap((each) => (each.type === 'status' ? [[each.labeller.name, each.id]] : [])))
  return events.flatMap(({ id: eventId, labeller, time, ...event }): PageEvent[] => {
    const carried = { page: id, by: { labeller, time } }
    switch (event.type) {
      case 'label':
      case 'settle':
        return coverOf(unfolded, kept(event.anchor.node)).map((node) => ({
          ...event,
          ...carried,
          anchor: anchorOf(unfolded, node),
        }))
      case 'status': {
        // Whatever is unlabelled on such a page would count as having no category.
        const impliesNegatives = event.status === 'done' && event.sparse && statuses.get(labeller.name) === eventId
        const leftOut = impliesNegatives ? labelEvents(id, unfolded, fresh, LEFT_OUT) : []
        return [...leftOut, event].map((each) => ({ ...each, ...carried }))
      }
      case 'hide':
        return [{ ...event, ...carried, anchor: anchorOf(unfolded, event.anchor.node) }]
      case 'flag':
        return [{ ...event, ...carried, anchor: event.anchor && anchorOf(unfolded, event.anchor.node) }]
      case 'group':
        return [{ ...event, ...carried, groups: event.groups.map((nodes) => coverOf(unfolded, nodes.flatMap(kept))) }]
      default:
        return []
    }
  })
}
