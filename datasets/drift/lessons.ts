import type { PageTemplate } from '../../engine/webs/create.ts'
import type { Hpt } from '../../engine/webs/hpt.ts'
import type { Examples } from '../../engine/webs/relocate/groups.ts'
import { examplesOf } from '../../engine/webs/relocate/locate.ts'
import { type Candidate, weighCandidates } from '../../engine/webs/relocate/signals.ts'
import type { Link, Place, TemplateTree } from '../../engine/webs/template-tree.ts'

/** A template with one destination, a page to apply it to, and the right answer. */
export interface Pair {
  site: string
  name: string
  /** Real versions of a page, in the order of time or against it, or a page and a changed copy of it. */
  origin: 'forward' | 'backward' | 'made'
  redesigned: boolean
  template: TemplateTree
  today: TemplateTree
  /** Empty if the region is gone. */
  wanted: Set<string>
  /** The template and today's page themselves, for real versions. */
  real?: { hpt: Hpt; page: PageTemplate }
}

type Answer = Candidate & { f1: number }

/** A pair's candidates, each with the F1 that choosing it would earn. */
export interface Lesson extends Pick<Pair, 'site' | 'name' | 'origin' | 'redesigned' | 'wanted'> {
  candidates: Answer[]
}

export function linkF1(links: Link[] | undefined, wanted: Set<string>): number {
  const found = new Set(links?.map(({ url }) => url))
  const shared = [...found].filter((url) => wanted.has(url)).length
  return found.size + wanted.size ? (2 * shared) / (found.size + wanted.size) : 1
}

export function destinationIn({ places }: TemplateTree): Place {
  return places.find(({ element }) => element.isDestination) as Place
}

/** The best answers and the most tempting wrong ones. The rest would add nothing but time. */
export function shortlist(candidates: Answer[], size: number): Answer[] {
  const ranked = candidates
    .map((candidate) => ({ candidate, evidence: Object.values(candidate.signals).reduce((sum, one) => sum + one) }))
    .sort((a, b) => b.evidence - a.evidence)
    .map(({ candidate }) => candidate)
  return [...new Set([...ranked.slice(0, size), ...ranked.toSorted((a, b) => b.f1 - a.f1).slice(0, 3)])]
}

export function lessonOf({ template, today, real: _, ...pair }: Pair): Lesson {
  const destination = destinationIn(template)
  const examples = examplesOf(template, destination) as Examples
  const candidates = weighCandidates(template, examples, destination.element.name, today).map((candidate) => ({
    ...candidate,
    f1: linkF1(candidate.group.links, pair.wanted),
  }))
  return { ...pair, candidates: shortlist(candidates, 60) }
}
