import type { Ranking } from '../graph/graph.ts'
import { coverOf } from '../labels/anchors.ts'
import type { Label, LeafLabels } from '../labels/resolve.ts'
import type { RankSettings } from '../methods/settings.ts'
import type { ByCategory } from '../scheme/categories.ts'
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
}

export interface PageFacts {
  id: string
  url: string
  title: string
  site: string
  source: string
  /** When it was captured. */
  time: string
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
  layers: LabelLayer[]
  /** Made without anyone's labels. */
  ranking(): Ranking
  /** Undefined for a method without graphs. */
  ranks(): ByCategory<Float64Array> | undefined
}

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
