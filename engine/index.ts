// The library: `import … from 'pagewalk'`. It works on plain data, in Node, a browser or a worker.

export { UserError } from './errors.ts'
export { type ExtractedPage, extractPage } from './extract/extract.ts'
export type { CategoryGraph, Edge, Ranking, Seeds } from './graph/graph.ts'
export { type Walk, type WalkOptions, walk } from './graph/walk.ts'
export type { Metadata } from './metadata/metadata.ts'
export { type ClassifiedBlock, type ClassifiedPage, classifyPage } from './methods/classify.ts'
export {
  type Graphs,
  METHODS,
  type Method,
  type PreparedRanking,
  prepareRanking,
  type Ranker,
  segmentFor,
} from './methods/rank.ts'
export { checkSettings, DEFAULT_SETTINGS, type RankSettings } from './methods/settings.ts'
export type { Model } from './model/model.ts'
export { parseModel } from './model/model-file.ts'
export type { Page, PageNode, Snapshot } from './page/page.ts'
export { parsePage } from './page/parse.ts'
export { pathFinder, pathOf } from './page/paths.ts'
export type { Rect } from './page/rect.ts'
export { type ByCategory, type Category, NONE } from './scheme/categories.ts'
export { CATEGORIES } from './scheme/paper-scheme.ts'
export type { Scheme } from './scheme/scheme.ts'
export { checkScheme } from './scheme/scheme-file.ts'
export type { Block, Region, SegmentedPage } from './segment/blocks.ts'
export { segmentPage } from './segment/segment.ts'
