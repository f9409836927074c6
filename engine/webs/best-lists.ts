import { type Choice, proposedChoices } from './choices.ts'
import type { Judged } from './judged.ts'

/** A link with this many characters counts as a whole headline, and a shorter one for much less. */
const WHOLE_HEADLINE_CHARS = 40
/** A list gains nothing by more headlines than these. */
const ENOUGH_HEADLINES = 15

/** The page's lists of stories, best first: many headlines, which are content, early in the page. */
export function bestLists(judged: Judged): Choice[] {
  const lists = proposedChoices(judged)
  const worth = ({ lines, marks: { nodes } }: Choice, place: number): number => {
    const headlines = lines.reduce((sum, line) => sum + Math.min(1, line.length / WHOLE_HEADLINE_CHARS) ** 2, 0)
    const content = nodes.filter((node) => judged.roleAt(node) === 'content').length / nodes.length
    return (Math.sqrt(Math.min(headlines, ENOUGH_HEADLINES)) * (1 + content)) / (1 + (2 * place) / lists.length)
  }
  return lists
    .map((list, place) => ({ list, worth: worth(list, place) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ list }) => list)
}
