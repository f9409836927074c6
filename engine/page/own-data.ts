export interface OwnColumn {
  name: string
  /** Each value holds for all that lies under the node in the same place. */
  nodes: number[]
  values: number[]
}

export interface OwnTerm {
  name: string
  edges: [from: number, to: number, weight: number][]
}

/** Feature columns and edge terms that a user's own program has made for a page. They name nodes, so they fit any blocks. */
export interface OwnData {
  columns: OwnColumn[]
  terms: OwnTerm[]
}
