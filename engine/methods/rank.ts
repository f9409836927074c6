import { UserError } from '../errors.ts'
import type { Page } from '../page/page.ts'
import { hasPaperCategories } from '../scheme/paper-names.ts'
import type { Scheme } from '../scheme/scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { segmentPage } from '../segment/segment.ts'
import { LEARNED } from './learned/learned.ts'
import { type MethodDefinition, type PreparedRanking, type Ranker, schemeFor } from './method.ts'
import { outsideMethod } from './outside/outside.ts'
import { PAPER } from './paper/method.ts'
import { TREE } from './tree/tree.ts'

export type { Graphs, PreparedRanking, Ranker } from './method.ts'

/** The first is the default. */
export const METHOD_DEFINITIONS: readonly MethodDefinition[] = [LEARNED, PAPER, TREE]

export const METHODS: readonly string[] = METHOD_DEFINITIONS.map(({ name }) => name)

export const DEFAULT_METHOD: string = METHODS[0]

/** One of `METHODS`, or the name of outside predictions. */
export type Method = string

export const isOutside = (name: Method): boolean => !METHODS.includes(name)

export const methodNamed = (name: Method): MethodDefinition =>
  isOutside(name) ? outsideMethod(name) : builtInMethod(name)

export function builtInMethod(name: Method): MethodDefinition {
  const method = METHOD_DEFINITIONS.find((each) => each.name === name)
  if (!method) throw new UserError(`There is no method ${name}. Choose one of ${METHODS.join(', ')}.`)
  return method
}

/** Those that can answer in this scheme, and then the outside predictions of these names. */
export function methodsFor(scheme: Scheme, outside: readonly string[] = []): MethodDefinition[] {
  const own = METHOD_DEFINITIONS.filter(({ offers }) => offers.schemes || hasPaperCategories(scheme))
  return [...own, ...outside.filter(isOutside).map(outsideMethod)]
}

/** The page in the blocks that this ranker's scheme is about. */
export const segmentFor = (page: Page, ranker: Ranker): SegmentedPage => segmentPage(page, schemeFor(ranker))

export function prepareRanking(segmented: SegmentedPage, ranker: Ranker): PreparedRanking {
  const method = (ranker.outside === undefined ? builtInMethod : methodNamed)(ranker.method)
  const usable = methodsFor(schemeFor(ranker))
  const choices = (methods: MethodDefinition[]): string => methods.map(({ name }) => name).join(' or ')
  if (!method.offers.schemes && !usable.includes(method))
    throw new UserError(`Method ${method.name} knows only the paper’s five categories. Choose ${choices(usable)}.`)
  return {
    graphs() {
      const others = usable.filter(({ offers }) => offers.graphs)
      throw new UserError(`Method ${method.name} has no graphs. Choose ${choices(others)}.`)
    },
    ...method.prepare(segmented, ranker),
  }
}
