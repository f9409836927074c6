import { remembered } from '../../remembered.ts'
import { type Bag, bagOf, overlap, sizeLikeness } from '../bag.ts'
import { type Group, linksIn, type Place, type TemplateTree } from '../template-tree.ts'
import { frequenciesOf } from './frequencies.ts'
import { candidateGroups, type Examples, LinkJudge } from './groups.ts'
import { type Profile, profiler, type Surroundings } from './profile.ts'
import { titleAgreement, titleKey, titleLikeness } from './titles.ts'

/** Each runs from 0 to 1 if it speaks for a candidate, or from 0 to -1 if it speaks against. */
export const SIGNALS = [
  // Headings
  'title',
  'titleElsewhere',
  'titleTaken',
  'titleSwapped',
  'firstTitle',
  'titleInNames',
  // The links themselves
  'links',
  'linksElsewhere',
  'linksTaken',
  'shapes',
  'folders',
  // Markup
  'items',
  'itemsChanged',
  'names',
  'selector',
  'selectorTaken',
  'ordinals',
  'twinUnnamed',
  'namesElsewhere',
  // Repeated items
  'count',
  'linkLength',
  'coverage',
  'shortLinks',
  'kinLeftOut',
  // Neighbours
  'mainList',
  'position',
  'before',
] as const

export type Signals = Record<(typeof SIGNALS)[number], number>

export interface Candidate {
  group: Group
  signals: Signals
}

/** The name that a person gave a destination counts nearly as a heading would. */
const GIVEN_NAME_WEIGHT = 0.8
/** Links from another list speak this much against a candidate, even on a site that repeats its links. */
const LEAST_EXCLUSIVENESS = 0.3
/** Characters added to both lengths, so that two short texts count as alike. */
const LINK_SMOOTHING = 5
/** Shorter words turn up in class names by accident. */
const SHORTEST_TELLING_WORD = 4

/** The share of `whole` that `part` has too. It walks `part`, which for most candidates is far the smaller. */
function shareOf(whole: Set<string>, part: Set<string>): number {
  let shared = 0
  for (const item of part) if (whole.has(item)) shared++
  return shared / (whole.size || 1)
}

/** How far a title's words are among the words of class names and ids: "Most read" and `most-read`. */
function spelledIn(titleWords: Bag, words: Bag): number {
  let best = 0
  for (const [word, weightInTitle] of titleWords) {
    const weightInNames = Math.min(1, 2 * (words.get(word) ?? 0))
    if (word.length >= SHORTEST_TELLING_WORD) best = Math.max(best, weightInTitle * weightInNames)
  }
  return best
}

/** A box of the same make, under the heading that another such box had, is that other box however alike they look. */
function isKnownTwin({ selector, titleSwapped, links }: Signals): boolean {
  const isOneOfSeveralAlike = selector > 0 && selector < 1
  const hasAnotherBoxTitle = titleSwapped < -0.7
  const hasMostlyOtherLinks = links < 0.5
  return isOneOfSeveralAlike && hasAnotherBoxTitle && hasMostlyOtherLinks
}

/** The groups of links on today's page, each with the evidence that it is the destination that `examples` come from. */
export function weighCandidates(
  template: TemplateTree,
  examples: Examples,
  name: string | undefined,
  today: TemplateTree,
): Candidate[] {
  const judge = new LinkJudge(examples)
  const [old, now] = [frequenciesOf(template), frequenciesOf(today)]
  const wanted = profiler(old, now, judge)(examples.wanted)
  const profileOf = profiler(now, old, judge)
  if (name && !wanted.titles.some(({ key }) => key === titleKey(name))) {
    wanted.titles.push({ text: name, key: titleKey(name), weight: GIVEN_NAME_WEIGHT })
  }

  // Where a link was in other lists too, as in an archive, its being in another list today says nothing.
  const ownCounts = bagOf(linksIn(template, examples.wanted.container).map(({ key }) => key))
  const wasOnlyHere = (key: string): boolean => ownCounts.get(key) === old.addresses.get(key)
  const exclusive = [...wanted.addresses].filter(wasOnlyHere)
  const exclusiveness = Math.max(LEAST_EXCLUSIVENESS, exclusive.length / wanted.addresses.size)
  const stillLinked = new Set(exclusive.filter((key) => now.addresses.has(key)))
  const shareStillLinked = stillLinked.size / wanted.addresses.size
  const designKept = overlap(old.names, now.names)
  const boxesOfItsMake = old.selectors.get(wanted.around.selector) ?? 1

  const candidates = candidateGroups(today, judge, wanted.addresses.size).map((group) => {
    const found = profileOf(group)
    return { group, found, title: titleAgreement(wanted.titles, found.titles) }
  })
  const bestTitle = candidates.reduce((best, { title }) => Math.max(best, title), 0)
  const kinIn = remembered(
    (container: Place) =>
      new Set(linksIn(today, container).flatMap((link) => (judge.accepts(link, container) ? link.key : []))),
  )
  const namesLike = remembered(
    ({ names, words }: Surroundings) => (overlap(wanted.around.names, names) + overlap(wanted.around.words, words)) / 2,
  )
  const bestNames = candidates.reduce((best, { found }) => Math.max(best, namesLike(found.around)), 0)

  const signalsOf = ({ container }: Group, found: Profile, title: number): Signals => {
    const [ours, theirs] = [wanted.titles[0], found.titles[0]]
    const sameTitle = ours ? Math.max(0, ...found.titles.map((other) => titleLikeness(ours, other))) : 0
    const sameLinks = Math.max(shareOf(wanted.addresses, found.addresses), shareOf(wanted.texts, found.texts))
    const linksOfOthers = [...found.addresses].filter((key) => old.addresses.has(key) && !wanted.addresses.has(key))
    const kin = kinIn(container)
    const count = sizeLikeness(wanted.addresses.size, found.addresses.size)
    const items = overlap(wanted.paths, found.paths)
    const sameSelector = found.around.selector === wanted.around.selector
    // The `…Taken` signals are the paper's elimination: what belonged to another region is not this one.
    const titleTaken = theirs && old.titles.has(theirs.key) && !wanted.titles.some(({ key }) => key === theirs.key)
    const titleLoss = (ours?.weight ?? 0) * (1 - sameTitle)
    const shareLeftElsewhere = 1 - shareOf(stillLinked, found.addresses)
    const shareOfOtherBoxes = 1 - 1 / boxesOfItsMake
    const distanceMoved = Math.abs(wanted.position - found.position)
    return {
      title,
      titleElsewhere: title - bestTitle,
      titleTaken: titleTaken ? -theirs.weight : 0,
      titleSwapped: titleTaken ? -titleLoss * theirs.weight : 0,
      firstTitle: ours && theirs ? ours.weight * theirs.weight * titleLikeness(ours, theirs) : 0,
      titleInNames: Math.max(
        spelledIn(wanted.titleWords, found.around.words),
        spelledIn(found.titleWords, wanted.around.words),
      ),
      links: Math.sqrt(sameLinks * count),
      linksElsewhere: -shareStillLinked * shareLeftElsewhere,
      linksTaken: (-exclusiveness * linksOfOthers.length) / found.addresses.size,
      shapes: overlap(wanted.shapes, found.shapes),
      folders: overlap(wanted.folders, found.folders),
      items,
      itemsChanged: -designKept * (1 - items),
      names: namesLike(found.around),
      selector: sameSelector ? 1 / boxesOfItsMake : 0,
      selectorTaken: !sameSelector && old.selectors.has(found.around.selector) ? -1 : 0,
      ordinals: sameSelector && found.around.ordinals === wanted.around.ordinals ? 1 : 0,
      // Where a page had several boxes of one make, their markup proves little without the heading.
      twinUnnamed: -titleLoss * shareOfOtherBoxes * (1 - sameLinks),
      namesElsewhere: namesLike(found.around) - bestNames,
      count,
      linkLength: sizeLikeness(wanted.linkChars + LINK_SMOOTHING, found.linkChars + LINK_SMOOTHING),
      coverage: sizeLikeness(wanted.coverage, found.coverage),
      shortLinks: 1 - Math.abs(wanted.shortLinks - found.shortLinks),
      kinLeftOut: kin.size ? shareOf(kin, found.addresses) - 1 : 0,
      mainList: Math.min(wanted.bulk, found.bulk),
      position: 1 - Math.sqrt(distanceMoved),
      before: overlap(wanted.before, found.before),
    }
  }
  return candidates
    .map(({ group, found, title }) => ({ group, signals: signalsOf(group, found, title) }))
    .filter(({ signals }) => !isKnownTwin(signals))
}
