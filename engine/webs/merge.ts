import { count } from '../wording.ts'
import { addressKey } from './address.ts'
import { type Address, destinationsOf, elementById, elementsOf, type Hpt, splitAddress } from './hpt.ts'
import { writeHptl } from './hptl/write.ts'
import { hashedWeb } from './share/share.ts'
import { type EntryPoint, type PersonalWeb, templatesOf, unusedTemplateId } from './web.ts'

/** The same for entry points that differ only in the ids of their templates. */
function fingerprint({ templates }: EntryPoint): string {
  return templates
    .map((hpt) => writeHptl({ ...hpt, id: 0 }).replace(/ (nextElement|equivalentTo)="\d+/g, ' $1="'))
    .join()
}

/** What an import did, as numbers of entry points. */
export interface Merged {
  added: number
  updated: number
  /** Those in which both webs changed a template's destinations, so that it stayed as it was. */
  kept: number
}

const pageOf = ({ shared, url = '' }: Hpt): string => (shared ? `articles ${URL.parse(url)?.host}` : addressKey(url))

/** Pairs each of `theirs` with the first of `ours` that stands for the same page and is still free. */
function counterparts(theirs: Hpt[], ours: Hpt[]): Map<Hpt, Hpt> {
  const free = [...ours]
  const pairs = new Map<Hpt, Hpt>()
  for (const hpt of theirs) {
    // An export drops the address of another site's article.
    const at = free.findIndex(
      (own) => pageOf(own) === pageOf(hpt) || (own.shared && hpt.shared && !(own.url && hpt.url)),
    )
    if (at >= 0) pairs.set(hpt, free.splice(at, 1)[0])
  }
  return pairs
}

/** Gives the entry points' templates these ids, in all addresses too. */
function renumber(entries: EntryPoint[], ids: Map<number, number>): void {
  const moved = (address: Address): Address | undefined => {
    const [template, element] = splitAddress(address)
    const id = ids.get(template)
    return id === undefined ? undefined : `${id}.${element}`
  }
  for (const entry of entries) {
    entry.listings &&= Object.fromEntries(
      Object.entries(entry.listings).map(([id, notes]) => [ids.get(Number(id)), notes]),
    )
    for (const hpt of entry.templates) {
      hpt.id = ids.get(hpt.id) as number
      for (const element of elementsOf(hpt.root)) {
        element.nextElement &&= moved(element.nextElement)
        element.equivalentTo &&= moved(element.equivalentTo)
      }
    }
  }
}

const hasDestinationBeyond = (hpt: Hpt, other: Hpt): boolean =>
  destinationsOf(hpt).some(({ id }) => !elementById(other, id)?.isDestination)

/** What was read here since the last import still counts, and still leads where it did. */
function carryReading(from: Hpt, to: Hpt): void {
  for (const { id, visits = 0, timeSpent, frequency, recency, nextElement } of destinationsOf(from)) {
    const heir = elementById(to, id)
    if (!heir?.isDestination || visits <= (heir.visits ?? 0)) continue
    Object.assign(heir, { visits, timeSpent, frequency, recency, nextElement: heir.nextElement ?? nextElement })
  }
}

/** Both have the same ids by now. A template that was changed here gives way only to one with more destinations. */
function updateEntry(own: EntryPoint, theirs: EntryPoint, untouched: Set<number>): Record<'updated' | 'kept', boolean> {
  const outcome = { updated: false, kept: false }
  for (const hpt of theirs.templates) {
    const at = own.templates.findIndex(({ id }) => id === hpt.id)
    if (at < 0) {
      own.templates.push(hpt)
      outcome.updated = true
      continue
    }
    const old = own.templates[at]
    const gains = hasDestinationBeyond(hpt, old)
    if (untouched.has(old.id) || (gains && !hasDestinationBeyond(old, hpt))) {
      carryReading(old, hpt)
      own.templates[at] = hpt
      outcome.updated ||= writeHptl(hpt) !== writeHptl(old)
    } else outcome.kept ||= gains
  }
  return outcome
}

/**
 * Adds the entry points of `other` that `web` lacks, under new ids if any is taken, and updates those that came from
 * it before. `untouched` names the templates that are as an import left them. An empty web becomes the other one.
 */
export function mergeWeb(web: PersonalWeb, other: PersonalWeb, untouched = new Set<number>()): Merged {
  if (!web.entryPoints.length)
    return { added: Object.assign(web, structuredClone(other)).entryPoints.length, updated: 0, kept: 0 }
  const exported = hashedWeb({ ...web, id: other.id })
  const present = new Set([...web.entryPoints, ...exported.entryPoints].map(fingerprint))
  const entries = structuredClone(other.entryPoints.filter((entry) => !present.has(fingerprint(entry))))

  const earlier = new Map<EntryPoint, EntryPoint>()
  for (const entry of entries) {
    const own = web.entryPoints.find(
      (one) =>
        ((one.source ?? web.id) === (entry.source ?? other.id) || one.templates[0].salt === other.id) &&
        pageOf(one.templates[0]) === pageOf(entry.templates[0]) &&
        ![...earlier.values()].includes(one),
    )
    if (own) earlier.set(entry, own)
  }
  const pairs = new Map([...earlier].flatMap(([entry, own]) => [...counterparts(entry.templates, own.templates)]))
  const fresh = entries.flatMap((entry) => entry.templates).filter((hpt) => !pairs.has(hpt))
  const taken = new Set(templatesOf(web).map(({ id }) => id))
  const first = fresh.some(({ id }) => taken.has(id)) ? unusedTemplateId(web) : undefined
  const ids = new Map(fresh.map(({ id }, at) => [id, first === undefined ? id : first + at]))
  for (const [hpt, own] of pairs) ids.set(hpt.id, own.id)
  renumber(entries, ids)

  const added = entries.filter((entry) => !earlier.has(entry))
  for (const entry of added) {
    if (web.entryPoints.some(({ title }) => title === entry.title)) entry.title += ' (imported)'
    if (other.id !== web.id) entry.source ??= other.id
  }
  web.entryPoints = web.entryPoints.concat(added)
  const outcomes = [...earlier].map(([entry, own]) => updateEntry(own, entry, untouched))
  return {
    added: added.length,
    updated: outcomes.filter(({ updated }) => updated).length,
    kept: outcomes.filter(({ kept }) => kept).length,
  }
}

export function summariseMerge({ added, updated, kept }: Merged): string {
  const sentences = [
    added && `Added ${count(added, 'entry point')}.`,
    updated && `Updated ${count(updated, 'entry point')}.`,
    kept && `In ${count(kept, 'entry point')} both webs have changed a page’s destinations, and yours were kept.`,
  ]
  return sentences.filter(Boolean).join(' ') || 'Your web has all of it already.'
}
