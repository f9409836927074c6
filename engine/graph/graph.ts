import type { ByCategory, Category } from '../scheme/categories.ts'

export interface Edge {
  source: number
  target: number
  /** The probability of this step. The weights out of a block sum to 1. */
  weight: number
  /** The share of `weight` that each of the graph's `terms` gives; they sum to `weight`. */
  parts: number[]
}

/** One thing about a block that draws a category's walk to it, or keeps the walk away. */
export interface Evidence {
  /** In plain words. */
  feature: string
  /** In log-odds. A block's contributions, the constant included, sum to the number that the engine used. */
  contribution: number
}

/** One category's graph over a page's blocks. Edges need not be stored, so long as they can be listed. */
export interface CategoryGraph {
  size: number
  /** The names of the terms whose sum is an edge's weight. */
  terms: string[]
  edgesFrom(source: number): Edge[]
  /** One step of every walker: sets `into[i]` to the sum over j of W(j, i) · mass[j]. */
  flow(mass: Float64Array, into: Float64Array): void
  /** Where the walk restarts. Absent for the paper's lazy walk, which stays put instead. */
  restart?: Float64Array
  damping: number
  /** A factor on the walk's threshold. Where seeds hold most of the mass, the rest must settle too. */
  precision?: number
  /** Why the walk is drawn to this block. */
  evidence?(block: number): Evidence[]
  /** Short cuts that a graph offers if it joins every pair, which makes listing all its edges slow. */
  dense?: {
    edgesTo(target: number): Edge[]
    /** Sets `into[j]` to W(source, j). */
    weightsFrom(source: number, into: Float64Array): void
  }
}

/** Categories that a person gave, by block id. */
export type Seeds = ReadonlyMap<number, Category>

/** By block id. */
export interface Ranking {
  method: string
  categories: Category[]
  scores: ByCategory<number>[]
  /** False if a walk ran out of rounds before it settled. */
  converged?: boolean
}

/** How a block is like one on another page of its site, surest first. */
export const SITE_LIKENESSES = ['Same place and content', 'Same place and caption', 'Same place'] as const

/** An edge from a seed on another page of the site to a block of this one. */
export interface SiteSeed {
  category: Category
  likeness: (typeof SITE_LIKENESSES)[number]
  /** Whether the person chose it there, rather than accepted it. */
  given: boolean
  /** The other page's id and title, and the start of the seed's text. */
  from: { page: string; title: string; text: string }
}

/** By the id of the block that each leads to. */
export type SiteSeeds = ReadonlyMap<number, SiteSeed>

/** The way by which most of a suggestion came from a label. */
export interface SeedPath {
  category: Category
  /** If the label is on another page: its edge to the first block. */
  site?: SiteSeed
  /** From the seed to the suggested block, each with the weightiest terms of the edge that led to it. */
  steps: { block: number; terms: string[] }[]
}
