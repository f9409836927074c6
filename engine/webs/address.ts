/** What stays of an address when a site changes its scheme, adds tracking or drops a trailing slash. */
export function addressKey(address: string): string {
  return address
    .replace(/^https?:\/\/(www\.)?/, '')
    .replace(/[?&](utm_\w+|ref|wt_\w+)=[^&#]*/g, '')
    .replace(/(\/index)?(\.html?|\/)?(?=$|[?#])/, '')
}

/** An address without its fragment, unless the fragment is a single-page site's route. */
export function pageAddress(url: string): string {
  return url.replace(/#(?![/!]).*/, '')
}
