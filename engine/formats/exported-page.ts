import type { Ranking } from '../graph/graph.ts'
import { coverOf } from '../labels/anchors.ts'
import type { Stamped } from '../labels/events.ts'
import { blockLabels, type Label, type LeafLabels } from '../labels/resolve.ts'
import type { RankSettings } from '../methods/settings.ts'
import { type ByCategory, type Category, LEFT_OUT, NONE } from '../scheme/categories.ts'
import type { Scheme } from '../scheme/scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'

/** What it takes to get a result again, besides the pages. It has no date, so equal inputs give equal bytes. */
export interface RankerStamp {
  version: string
  method: string
  /** The hash of the model, for a method that has one. */
  model?: string
  settings: RankSettings
  /** The hash of `settings`, for formats that have no room for them. */
  settingsHash: string
}

export interface Stamp extends RankerStamp {
  /** Whose labels were taken, in words. */
  labels: string
  scheme: Scheme
}

export interface PageFacts {
  id: string
  url: string
  title: string
  site: string
  source: string
  /** When it was captured. */
  time: string
  /** Absent for the desktop. */
  device?: string
  /** The hash of the capture, by which the workspace names its file. */
  hash: string
}

export interface LabelLayer {
  /** Undefined for gold. */
  labeller: string | undefined
  labels: LeafLabels
}

/** All that a format may write about a page. What is slow to work out is a function. */
export interface ExportedPage {
  facts: PageFacts
  segmented: SegmentedPage
  /** The labels that count, for formats that hold one for each block. */
  labels: LeafLabels
  /** What each labeller stored, without the negatives that follow from `finished`. */
  layers: LabelLayer[]
  finished: Finish[]
  /** Made without anyone's labels. */
  ranking(): Ranking
  /** Undefined for a method without graphs. */
  ranks(): ByCategory<Float64Array> | undefined
}

/** By block, for formats that hold one label for each. A block that was left out has none. */
export function countedLabels({ segmented, labels }: ExportedPage): (Label | undefined)[] {
  return blockLabels(segmented, labels).map((label) => (label?.category === LEFT_OUT ? undefined : label))
}

/** Whether formats that mark places on a page have a mark for it. */
export const isMarked = (category: Category): boolean => category !== NONE && category !== LEFT_OUT

export const orNull = (category: Category): Category | null => (category === NONE ? null : category)

/** Neighbouring leaves of one block that have one label: the unit in which labels leave. */
interface LabelledRun {
  label: Label
  leaves: number[]
  /** The fewest nodes that cover them. */
  nodes: number[]
}

export function labelledRuns({ page, blocks }: SegmentedPage, labels: LeafLabels): LabelledRun[] {
  const runs: Omit<LabelledRun, 'nodes'>[] = []
  for (const { leaves } of blocks) {
    let previous: Label | undefined
    for (const leaf of leaves) {
      const label = labels.get(leaf)
      if (label && label === previous) runs[runs.length - 1].leaves.push(leaf)
      else if (label) runs.push({ label, leaves: [leaf] })
      previous = label
    }
  }
  return runs.map((run) => ({ ...run, nodes: coverOf(page, run.leaves) }))
}

/** Who or what gave a label, in the same words in every format. */
export interface Provenance {
  labeller: string
  kind: Label['labeller']['kind']
  origin: Label['origin']
  via?: string
  time: string
}

/** That someone finished a page. */
export interface Finish extends Omit<Provenance, 'origin'> {
  /** Whether what they left unlabelled has no category. */
  sparse: boolean
  /** The categories that there were to choose from. */
  among?: Category[]
}

export function finishesOf(events: readonly Stamped[]): Finish[] {
  const statuses = new Map(events.filter((event) => event.type === 'status').map((last) => [last.labeller.name, last]))
  return [...statuses.values()]
    .filter(({ status }) => status === 'done')
    .map(({ labeller: { name, kind }, time, via, sparse = false, among }) => ({
      labeller: name,
      kind,
      time,
      via,
      sparse,
      among,
    }))
}

/** Whether someone whose labels count has said that the rest of the page has no category. */
export function hasNegatives({ finished, labels }: ExportedPage): boolean {
  const counted = new Set([...labels.values()].map(({ labeller }) => labeller.name))
  return finished.some(({ labeller, sparse }) => sparse && counted.has(labeller))
}

export function provenanceOf({ labeller, origin, via, time }: Label): Provenance {
  return { labeller: labeller.name, kind: labeller.kind, origin, via, time }
}

export function describeProvenance({ labeller, origin, via, time }: Label): string {
  return `${labeller.name} (${labeller.kind}), ${origin}${via ? ` from ${via}` : ''}, ${time}`
}

export function predictorOf({ version, method, model }: Stamp): string {
  return `pagewalk ${version} ${method}${model ? ` ${model}` : ''}`
}

/** Six digits say all there is in a score or a feature, and keep text formats short. */
export function rounded(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(6))
}
