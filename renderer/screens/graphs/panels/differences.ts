import type { RankSettings } from '../../../../engine/methods/settings.ts'

function flatten(value: unknown, path = ''): [string, unknown][] {
  if (typeof value !== 'object' || Array.isArray(value)) return [[path, value]]
  return Object.entries(value as object).flatMap(([key, inner]) => flatten(inner, path ? `${path}.${key}` : key))
}

function describe(from: unknown, to: unknown): string {
  if (!Array.isArray(from) || !Array.isArray(to)) return from === to ? '' : `${from ?? 'model’s'} → ${to ?? 'model’s'}`
  const only = (list: string[], other: string[], sign: string): string[] =>
    list.filter((word) => !other.includes(word)).map((word) => sign + word)
  return [...only(to, from, '+'), ...only(from, to, '−')].join(' ')
}

/** What differs between two sets of settings, by the names that a settings file uses. */
export function differences(from: RankSettings, to: RankSettings): { name: string; change: string }[] {
  const [before, after] = [from, to].map((settings) => new Map(flatten(settings)))
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((name) => ({ name, change: describe(before.get(name), after.get(name)) }))
    .filter(({ change }) => change)
}
