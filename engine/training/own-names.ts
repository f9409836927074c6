import { UserError } from '../errors.ts'
import { describeOwn, lacking } from '../features/own.ts'
import { BUILT_IN_TERMS } from '../methods/learned/term-names.ts'
import type { OwnNames } from '../page/own-data.ts'
import { count } from '../wording.ts'
import type { Example } from './example.ts'

type Views = { examples: Example[] }

function namesOn(pages: Views[], isKept: (has: boolean[]) => boolean): OwnNames {
  const named = (kind: keyof OwnNames): string[] =>
    [...new Set(pages.flatMap(({ examples }) => [...(examples[0].own?.[kind].keys() ?? [])]))]
      .filter((name) => isKept(pages.map(({ examples }) => !!examples[0].own?.[kind].has(name))))
      .sort()
  return { columns: named('columns'), terms: named('terms') }
}

/** The own columns and terms that training reads: those that every page has. */
export function sharedOwn(pages: Views[]): OwnNames {
  const names = namesOn(pages, (has) => has.every(Boolean))
  const taken = names.terms.find((name) => BUILT_IN_TERMS.includes(name))
  if (taken) throw new UserError(`Pagewalk has an edge term “${taken}” already. Give yours another name.`)
  return names
}

/** Says which own columns and terms are not read, if there are any. */
export function unreadNotes(pages: (Views & { name: string })[]): string[] {
  const partial = namesOn(pages, (has) => !has.every(Boolean))
  const without = pages.filter(({ examples }) => describeOwn(lacking(examples[0].own, partial)))
  if (!without.length) return []
  return [
    `Training leaves out ${describeOwn(partial)}: missing on ${count(without.length, 'labelled page')}, such as ${without[0].name}.`,
  ]
}

/** Says which are read, if there are any. */
export function readNote(pages: Views[]): string | undefined {
  const read = describeOwn(sharedOwn(pages))
  return read ? `Training reads ${read}.` : undefined
}
