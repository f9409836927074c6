import { z } from 'zod'
import { UserError } from '../errors.ts'
import { TEXT_FEATURES } from '../extract/main-text.ts'
import { EDGE_TERMS } from '../features/edges.ts'
import { FEATURES } from '../features/features.ts'
import { byCategory, CATEGORIES } from '../scheme/categories.ts'
import type { DecisionTree } from '../trees/decision-tree.ts'
import { type Forest, innerNodes } from '../trees/forest.ts'
import type { Model, ModelPart } from './model.ts'

const FORMAT = 'pagewalk-model'
const VERSION = 1
const DEEPEST_TREE = 100

const isNumbers = (value: unknown): value is number[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'number' && Math.abs(item) < 1e22)
/** Checked in one pass, which is many times faster than by a schema for each number. */
const numbers = z.custom<number[]>(isNumbers, 'expected a list of numbers')

const forestSchema = (outputs: number): z.ZodType<Forest> =>
  z
    .object({ depth: z.int().min(1).max(8), features: numbers, thresholds: numbers, values: numbers })
    .refine(({ depth, features, thresholds, values }) => {
      const trees = features.length / innerNodes(depth)
      return (
        trees % outputs === 0 &&
        thresholds.length === features.length &&
        values.length === trees * innerNodes(depth + 1)
      )
    }, 'its lists do not fit each other')

function isTree(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || !value || depth > DEEPEST_TREE) return false
  const { weights, feature, threshold, low, high } = value as Record<string, unknown>
  if (feature === undefined)
    return isNumbers(weights) && weights.length === CATEGORIES.length && weights.every((weight) => weight >= 0)
  return isNumbers([feature, threshold]) && isTree(low, depth + 1) && isTree(high, depth + 1)
}

const bounded = z.number().min(-1000).max(1000)
const restarts = forestSchema(CATEGORIES.length)
const graph = z.object({ terms: z.array(bounded.min(0)), slope: bounded, bias: bounded })
const part = z.object({
  forest: restarts,
  graphs: z.object(byCategory(() => graph)),
  tree: z.custom<DecisionTree>((value) => isTree(value), 'expected a decision tree'),
})
const training = z.object({
  seed: z.int(),
  pages: z.int(),
  sites: numbers,
  marks: numbers.optional(),
  blocks: z.object(byCategory(() => z.int())),
})

const fileSchema = z.object({
  features: z.array(z.string()),
  terms: z.array(z.string()),
  training,
  layout: part,
  plain: part,
  mainText: forestSchema(1).optional(),
  adaptations: z.array(z.object({ training, elsewhere: z.number().min(0).max(1), layout: restarts, plain: restarts })),
})

/** The file names its features and terms, so that it still opens after a release has added some. */
export function formatModel({ training, layout, plain, mainText, adaptations }: Model): string {
  const about = { format: FORMAT, version: VERSION, training, features: TEXT_FEATURES, terms: EDGE_TERMS }
  return `${JSON.stringify({ ...about, layout, plain, mainText, adaptations })}\n`
}

function renumbered({ features, terms, ...model }: z.output<typeof fileSchema>, refuse: (why: string) => never): Model {
  const columns = features.map((name) => TEXT_FEATURES.indexOf(name))
  const columnOf = (feature: number, width = FEATURES.length): number =>
    columns[feature] >= 0 && columns[feature] < width
      ? columns[feature]
      : refuse(`it uses a feature that Pagewalk does not have (${features[feature] ?? feature})`)
  const forest = (own: Forest, width?: number): Forest => ({
    ...own,
    features: own.features.map((feature) => columnOf(feature, width)),
  })
  const tree = (own: DecisionTree): DecisionTree =>
    'feature' in own
      ? { feature: columnOf(own.feature), threshold: own.threshold, low: tree(own.low), high: tree(own.high) }
      : own
  const part = (own: ModelPart): ModelPart => ({
    forest: forest(own.forest),
    graphs: byCategory((category) => ({
      ...own.graphs[category],
      terms: EDGE_TERMS.map((term) => own.graphs[category].terms[terms.indexOf(term)] ?? 0),
    })),
    tree: tree(own.tree),
  })
  return {
    training: model.training,
    layout: part(model.layout),
    plain: part(model.plain),
    mainText: model.mainText && forest(model.mainText, TEXT_FEATURES.length),
    adaptations: model.adaptations.map((each) => ({ ...each, layout: forest(each.layout), plain: forest(each.plain) })),
  }
}

/** `name` is how messages speak of the file. */
export function parseModel(text: string, name: string): Model {
  const refuse = (why: string): never => {
    throw new UserError(`The model file ${name} is damaged: ${why}.`)
  }
  let value: { format?: unknown; version?: unknown } | null = null
  try {
    value = JSON.parse(text)
  } catch {
    if (text.includes(FORMAT)) refuse('it is cut short or is not valid JSON')
  }
  if (value?.format !== FORMAT) throw new UserError(`${name} is not a Pagewalk model file.`)
  if (Number(value.version) > VERSION)
    throw new UserError(`The model file ${name} is from a newer Pagewalk. Update to use it.`)
  const { data, error } = fileSchema.safeParse(value)
  return data ? renumbered(data, refuse) : refuse(`at ${error.issues[0].path.join('.')}, ${error.issues[0].message}`)
}
