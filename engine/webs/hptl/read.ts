import type { DynamicContent, Hpt, HptElement, HptRegion, SampleLink, StaticContent } from '../hpt.ts'
import { checkTemplate, type Fault } from './check.ts'
import { GRAMMAR, HTML_ATTRIBUTES } from './grammar.ts'
import { HptlError, type Problem } from './problem.ts'
import { type Markup, readMarkup } from './xml.ts'

export interface ReadTemplate {
  hpt: Hpt
  /** Gives the faults of its elements their lines. */
  locate(faults: Fault[]): Problem[]
}

/** Splits the values into those that `belongs` accepts and the rest. */
function split(
  values: Markup['values'],
  belongs: (name: string) => boolean,
): [Record<string, string>, Markup['values']] {
  const entries = Object.entries(values)
  const own = entries.filter(([name]) => belongs(name)) as [string, string][]
  return [Object.fromEntries(own), Object.fromEntries(entries.filter(([name]) => !belongs(name)))]
}

// The schema has vouched for the attributes, which is what the casts below rest on.
function toElement({ name, values, annotations, children, line }: Markup, lines: Map<HptElement, number>): HptElement {
  let element: HptElement
  if (name === 'STATIC') {
    element = { kind: 'static', ...values, ...annotations } as StaticContent
  } else if (name === 'DYNAMIC') {
    const samples = children.map((sample) => ({ ...sample.values, ...sample.annotations }) as SampleLink)
    element = { kind: 'dynamic', ...values, ...annotations, samples } as DynamicContent
  } else {
    const [html, rest] = split(values, (key) => HTML_ATTRIBUTES.some((rule) => rule.name === key))
    const inside = children.map((child) => toElement(child, lines))
    element = { kind: 'region', tag: name.toLowerCase(), html, ...rest, ...annotations, children: inside } as HptRegion
  }
  lines.set(element, line)
  return element
}

/** Reads a template that agrees with the schema, and leaves the other checks to the caller. */
export function parseHptl(text: string, file: string): ReadTemplate {
  const { root, ...trailing } = readMarkup(text, file, 'HPT')
  const [declarations, { version: _, ...values }] = split(
    root.values,
    (key) => !GRAMMAR.HPT.attributes.some((rule) => rule.name === key),
  )
  const lines = new Map<HptElement, number>()
  const hpt = { ...values, ...root.annotations, ...trailing, root: toElement(root.children[0], lines) } as Hpt
  if (Object.keys(declarations).length) hpt.declarations = declarations
  const locate = (faults: Fault[]): Problem[] =>
    faults
      .filter((fault) => fault.hpt === hpt)
      .map(({ element, message }) => ({ line: (element && lines.get(element)) ?? root.line, message }))
      .sort((a, b) => a.line - b.line)
  return { hpt, locate }
}

/** Reads one template by itself. Throws an HptlError that names `file` and the lines at fault. */
export function readHptl(text: string, file: string): Hpt {
  const { hpt, locate } = parseHptl(text, file)
  const problems = locate(checkTemplate(hpt))
  if (problems.length) throw new HptlError(file, problems)
  return hpt
}
