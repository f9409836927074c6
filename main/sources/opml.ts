import { parseOpml } from 'feedsmith'
import { readingWhole } from './feed.ts'

/** An outline that leads somewhere. Its addresses are as written. */
export interface OpmlEntry {
  title: string
  /** The titles of the outlines around it, outermost first. */
  folders: string[]
  feed?: string
  /** Another OPML file. */
  include?: string
  page?: string
}

type Outlines = NonNullable<ReturnType<typeof parseOpml>['body']>['outlines']

function entriesOf(outlines: Outlines, folders: string[]): OpmlEntry[] {
  return (outlines ?? []).flatMap(({ text, title = text ?? '', type, url, xmlUrl, htmlUrl, outlines: inner }) => {
    const includes = type === 'include' || /\.opml$/i.test(url ?? '')
    const leads = { feed: xmlUrl, include: includes ? url : undefined, page: includes ? htmlUrl : (htmlUrl ?? url) }
    const own = Object.values(leads).some(Boolean) ? [{ title, folders, ...leads }] : []
    return [...own, ...entriesOf(inner, [...folders, title])]
  })
}

export function readOpml(text: string): OpmlEntry[] {
  return readingWhole('OPML file', text, () => entriesOf(parseOpml(text).body?.outlines, []))
}
