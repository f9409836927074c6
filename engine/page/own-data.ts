import type { OutsidePage } from './outside.ts'

export interface OwnNames {
  columns: string[]
  terms: string[]
}

/** The feature columns and edge terms that a user's own program has made for a page. */
export interface OwnData {
  /** Those of the whole file, since a page may well have no edge of a term, or only zeros in a column. */
  names: OwnNames
  /** One for each file. */
  parts: OutsidePage[]
}

export const hasNames = ({ columns, terms }: OwnNames): boolean => columns.length + terms.length > 0

export function allNames(lists: readonly Partial<OwnNames>[]): OwnNames {
  const named = (kind: keyof OwnNames): string[] => [...new Set(lists.flatMap((names) => names[kind] ?? []))]
  return { columns: named('columns'), terms: named('terms') }
}

export const namesIn = ({ blocks, edges }: OutsidePage): OwnNames =>
  allNames([
    { columns: blocks.flatMap(({ features }) => Object.keys(features ?? {})), terms: edges.map(({ term }) => term) },
  ])

/** Without its predictions. */
export const ownPartOf = ({ blocks, edges }: OutsidePage): OutsidePage => ({
  blocks: blocks.flatMap(({ paths, features }) => (features ? { paths, features } : [])),
  edges,
})
