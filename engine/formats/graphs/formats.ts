import { gexf } from './gexf.ts'
import { graphml } from './graphml.ts'
import { graphJson } from './json.ts'

/** By file extension. Each gives its file piece by piece. */
export const GRAPH_FORMATS = { json: graphJson, graphml, gexf }

export type GraphFormat = keyof typeof GRAPH_FORMATS
