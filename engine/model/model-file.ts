import { z } from 'zod'
import { UserError } from '../errors.ts'
import { EDGE_TERMS } from '../features/edges.ts'
import { FEATURES, featureColumn } from '../features/features.ts'
import { TEXT_FEATURE_COUNT } from '../features/main-text-features.ts'
import { scoreFeatureCount } from '../features/score-features.ts'
import { parseJson } from '../json.ts'
import { answersOf } from '../scheme/scheme.ts'
import { schemeSchema } from '../scheme/scheme-file.ts'
import type { DecisionTree } from '../trees/decision-tree.ts'
import { type Forest, innerNodes } from '../trees/forest.ts'
import type { Model, ModelPart, Stage } from './model.ts'
import { fromVersion1 } from './version-1.ts'

const FORMAT = 'pagewalk-model'
const VERSION = 2
const DEEPEST_TREE = 100

const isNumbers = (value: unknown): value is number[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'number' && Math.abs(item) < 1e22)
/** Checked in one pass, which is many times faster than by a schema for each number. */
const numbers = z.custom<number[]>(isNumbers, 'expected a list of numbers')

function isTree(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || !value || depth > DEEPEST_TREE) return false
  const { weights, feature, threshold, low, high } = value as Record<string, unknown>
  if (feature === undefined) return isNumbers(weights) && weights.every((weight) => weight >= 0)
  return isNumbers([feature, threshold]) && isTree(low, depth + 1) && isTree(high, depth + 1)
}

const bounded = z.number().min(-1000).max(1000)
const byName = <Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> => z.record(z.string(), value)
const forest = z.object({ depth: z.int().min(1).max(8), features: numbers, thresholds: numbers, values: numbers })
const part = z.object({
  rules: byName(z.object({ constant: bounded, weights: byName(bounded) })),
  tokens: z.object({ hashes: numbers, weights: numbers }),
  forest,
  graphs: byName(z.object({ terms: z.array(bounded.min(0)), slope: bounded, bias: bounded })).optional(),
  tree: z.custom<DecisionTree>((value) => isTree(value), 'expected a decision tree').optional(),
})
const stage = z.object({
  scheme: schemeSchema,
  training: z.object({
    seed: z.int(),
    pages: z.int(),
    sites: numbers,
    marks: numbers.optional(),
    blocks: byName(z.int()),
  }),
  elsewhere: z.number().min(0).max(1),
  counts: byName(z.object({ mean: bounded, deviation: bounded.positive() })),
  own: z.object({ columns: z.array(z.string()), terms: z.array(z.string()) }).optional(),
  layout: part,
  plain: part,
  mainText: forest.optional(),
})
const fileSchema = z.object({
  features: z.array(z.string()),
  terms: z.array(z.string()),
  stages: z.array(stage).min(1),
})

/** The file names its features and terms, so that it still opens after a release has added some. */
export function formatModel({ stages }: Model): string {
  const features = FEATURES.map(({ name }) => name)
  return `${JSON.stringify({ format: FORMAT, version: VERSION, features, terms: EDGE_TERMS, stages })}\n`
}

/** The model with its features and terms in today's places, once all its lists are found to fit each other. */
function renumbered({ features, terms, stages }: z.output<typeof fileSchema>, refuse: (why: string) => never): Model {
  const columnNamed = (name: string): number =>
    featureColumn(name) >= 0 ? featureColumn(name) : refuse(`it uses a feature that Pagewalk does not have (${name})`)
  /** A forest's own columns, of which there are `added`, follow the features. */
  const columnOf = (feature: number, added: number): number => {
    const own = feature - features.length
    return Number.isInteger(own) && own >= 0 && own < added
      ? FEATURES.length + own
      : columnNamed(features[feature] ?? `${feature}`)
  }
  const misfit = (): never => refuse('its lists do not fit each other')
  const forestOf = (own: Forest, outputs: number, added: number): Forest => {
    const trees = own.features.length / innerNodes(own.depth)
    const isWhole =
      own.thresholds.length === own.features.length && own.values.length === trees * innerNodes(own.depth + 1)
    return trees % outputs === 0 && isWhole
      ? { ...own, features: own.features.map((each) => columnOf(each, added)) }
      : misfit()
  }
  const treeOf = (own: DecisionTree, outputs: number): DecisionTree => {
    if (!('feature' in own)) return own.weights.length === outputs ? own : misfit()
    const [low, high] = [own.low, own.high].map((side) => treeOf(side, outputs))
    return { feature: columnOf(own.feature, 0), threshold: own.threshold, low, high }
  }
  const partOf = (
    { rules, tokens, forest, graphs, tree }: ModelPart,
    outputs: number,
    own: Stage['own'],
  ): ModelPart => {
    for (const { weights } of Object.values(rules)) Object.keys(weights).forEach(columnNamed)
    if (tokens.weights.length !== outputs * tokens.hashes.length) misfit()
    for (const graph of Object.values(graphs ?? {}))
      graph.terms = [
        ...EDGE_TERMS.map((term) => graph.terms[terms.indexOf(term)] ?? 0),
        ...(own?.terms ?? []).map((_, at) => graph.terms[terms.length + at] ?? misfit()),
      ]
    return {
      rules,
      tokens,
      forest: forestOf(forest, outputs, scoreFeatureCount(outputs) + (own?.columns.length ?? 0)),
      graphs,
      tree: tree && treeOf(tree, outputs),
    }
  }
  return {
    stages: stages.map((own): Stage => {
      const { length: outputs } = answersOf(own.scheme)
      const mainText = own.mainText && forestOf(own.mainText, 1, TEXT_FEATURE_COUNT)
      const [layout, plain] = [own.layout, own.plain].map((each) => partOf(each, outputs, own.own))
      return { ...own, layout, plain, mainText }
    }),
  }
}

/** `name` is how messages speak of the file. */
export function parseModel(text: string, name: string): Model {
  const refuse = (why: string): never => {
    throw new UserError(`The model file ${name} is damaged: ${why}.`)
  }
  const checked = <Value>(schema: z.ZodType<Value>, value: unknown): Value => {
    const { data, error } = schema.safeParse(value)
    return error ? refuse(`at ${error.issues[0].path.join('.')}, ${error.issues[0].message}`) : data
  }
  const json = text.includes(FORMAT) ? parseJson(text, `The model file ${name} is damaged. It`) : null
  const value = json as { format?: unknown; version?: unknown } | null
  if (value?.format !== FORMAT) throw new UserError(`${name} is not a Pagewalk model file.`)
  if (Number(value.version) > VERSION)
    throw new UserError(`The model file ${name} is from a newer Pagewalk. Update to use it.`)
  return renumbered(checked(fileSchema, value.version === 1 ? checked(fromVersion1, value) : value), refuse)
}
