import { type Choice, proposedChoices } from './choices.ts'
import type { Judged } from './judged.ts'
import { roleOfLink } from './proposals.ts'

/** A list gains nothing by more headlines than these. */
const ENOUGH_HEADLINES = 15

/** The page's lists of stories, best first: many headlines, which are content, early in the page. */
export function bestLists(judged: Judged): Choice[] {
  const lists = proposedChoices(judged)
  const worth = ({ headlines, marks: { nodes } }: Choice, place: number): number => {
    const content = nodes.filter((node) => roleOfLink(judged, node) === 'content').length / nodes.length
    return (Math.sqrt(Math.min(headlines, ENOUGH_HEADLINES)) * (1 + content)) / (1 + (2 * place) / lists.length)
  }
  return lists
    .map((list, place) => ({ list, worth: worth(list, place) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ list }) => list)
}
