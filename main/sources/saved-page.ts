export interface Resource {
  /** Its own address, which differs from the one asked for after a redirect or for a `cid:` reference. */
  url: string
  /** A Content-Type, with its charset if one is known. */
  type: string
  bytes: Uint8Array
}

/** A document and its resources, whatever format they were saved in. */
export interface SavedPage {
  /** Where the page came from; empty if the file does not say and the user did not either. */
  url: string
  /**
   * The absolute http(s) address that its relative resources resolve against. For a file with a folder beside it,
   * or without an address, this is a made-up address under `.invalid`.
   */
  resourceBase: string
  html: string
  /** Of its frames and style sheets that declare none and are not UTF-8. */
  encoding?: string
  /** It is from an archive that is read for its HTML alone. */
  bare?: boolean
  /** Looks up an absolute or `cid:` address among what was saved. It never goes to the network. */
  resource(url: string): Promise<Resource | undefined>
}

/** What the user states for the pages that do not say it themselves. */
export interface Stated {
  /** Empty if none was given. */
  url: string
  encoding?: string
}

export interface SourceName {
  /** The argument as given; for a folder the file's path, and for a list the address. */
  source: string
  /** Which page of an archive: its WARC record id, or its place. */
  entry?: string
}

export interface Destination {
  address: string
  /** It was found in a sitemap, a feed or a page, and not given by the user. So `robots.txt` applies. */
  discovered?: boolean
  /** A public site led to it. So of all private places, it may reach only these. */
  reach?: readonly string[]
}

/** One page out of an argument of the command line, or why it could not be read. */
export type PageSource = SourceName & ({ saved: SavedPage } | Destination | { error: string })
