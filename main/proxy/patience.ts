/** How many milliseconds a reader is kept waiting while there is something else to show. */
export interface Patience {
  /** For a site to answer. */
  site: number
  /** For a page that has arrived to be rendered and ranked. */
  page: number
  /** For either, on the first page. */
  firstPage: number
  picture: number
}

export const PATIENCE: Patience = { site: 2000, page: 8000, firstPage: 300, picture: 5000 }

/** Someone who waits for a page of the proxy. All the sites' pages that it needs share their patience. */
export interface Reader {
  since: number
  onFirstPage: boolean
  /** What a search finds holds the reader's words, so it is not kept on disk. */
  isSearching?: boolean
}

/** Whether `work` ends, well or badly, before a time. It goes on either way. */
export function endsBy(work: Promise<unknown>, time: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, Math.max(time - Date.now(), 0), false)
    const ended = (): void => {
      clearTimeout(timer)
      resolve(true)
    }
    work.then(ended, ended)
  })
}
