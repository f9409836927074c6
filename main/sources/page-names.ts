import { posix, resolve } from 'node:path'
import { UserError } from '../../engine/errors.ts'
import type { PageName } from '../../engine/formats/predictions.ts'
import { withoutCredentials } from '../../engine/page/credentials.ts'
import { siteOf } from '../../engine/page/site.ts'
import { resourceKey } from './addresses.ts'

interface Marks {
  id?: string
  url?: string
  /** The file's name without its ending, then the folders above it. */
  steps: string[]
}

const isAddress = (text = ''): boolean => /^https?:\/\//i.test(text)

function marksOf({ id, source = '', url }: PageName): Marks {
  const address = [url, source].find(isAddress)
  const path = posix
    .normalize(source.normalize().replaceAll('\\', '/'))
    .replace(/\.(m?html?|mht|xhtml|webarchive)(\.gz)?$/i, '')
  const steps = isAddress(source) ? [] : path.split('/').filter((step) => !/^\.{0,2}$/.test(step))
  return { id, url: address && resourceKey(withoutCredentials(address)), steps: steps.reverse() }
}

const ARCHIVE = /\.(warc|wacz|har)(\.gz)?$/i

/** 0 for different pages. Where the addresses differ, a file's name counts only within one site, and an archive's never. */
function likeness(a: Marks, b: Marks): number {
  if (a.id && a.id === b.id) return 5
  const shared = Math.min(a.steps.length, b.steps.length)
  const isSameFile = shared > 0 && a.steps.slice(0, shared).every((step, at) => step === b.steps[at])
  if (!a.url || !b.url) return isSameFile ? 2 : 0
  if (a.url === b.url) return isSameFile ? 4 : 3
  return +(isSameFile && !ARCHIVE.test(a.steps[0]) && siteOf(a.url) === siteOf(b.url))
}

/** Of the entries of `file` that fit a page, those that name its very path if any do. They must all be of one page. */
export function ofOnePage<Named extends PageName>(
  fitting: Named[],
  { id, source: name }: PageName,
  file: string,
): Named[] {
  const exact = fitting.filter(({ source }) => source && resolve(source) === resolve(id ?? name ?? ''))
  const entries = exact.length ? exact : fitting
  const sources = [...new Set(entries.flatMap(({ source }) => source || []))]
  if (new Set(sources.map((source) => resolve(source))).size > 1)
    throw new UserError(`${file} has several pages that fit ${name}: ${sources.slice(0, 5).join(', ')}.`)
  return entries
}

/** Finds the candidates that best fit a name: by id, by the end of the path however it is spelt, or by address. */
export function pageMatcher<Named extends PageName>(candidates: readonly Named[]): (name: PageName) => Named[] {
  const keysOf = ({ id, url, steps }: Marks): string[] => [id, url, steps[0]].flatMap((key) => key || [])
  const index = new Map<string, { candidate: Named; marks: Marks }[]>()
  for (const candidate of candidates) {
    const entry = { candidate, marks: marksOf(candidate) }
    for (const key of keysOf(entry.marks)) if (!index.get(key)?.push(entry)) index.set(key, [entry])
  }
  return (name) => {
    const wanted = marksOf(name)
    const near = [...new Set(keysOf(wanted).flatMap((key) => index.get(key) ?? []))]
    const best = near.reduce((most, { marks }) => Math.max(most, likeness(wanted, marks)), 1)
    return near.filter(({ marks }) => likeness(wanted, marks) === best).map(({ candidate }) => candidate)
  }
}
