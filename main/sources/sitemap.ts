import sax from 'sax'
import { UserError } from '../../engine/errors.ts'

const MAX_DEPTH = 100

/** The addresses in a sitemap, which in an index are those of further sitemaps. Bare ampersands are common, and pass. */
export function readSitemap(text: string): { isIndex: boolean; locations: string[] } {
  const parser = sax.parser(false, { lowercase: true })
  const locations: string[] = []
  const open: string[] = []
  let root = ''
  let location = ''
  // Pictures and videos have a `loc` too, further down.
  const inLocation = (): boolean => open.length === 3 && open[2] === 'loc'
  parser.onopentag = ({ name }) => {
    if (open.push(name.replace(/^.*:/, '')) > MAX_DEPTH)
      throw new UserError(`Its elements are nested deeper than the limit of ${MAX_DEPTH} levels.`)
    root ||= open[0]
  }
  parser.ontext = parser.oncdata = (part) => {
    if (inLocation()) location += part
  }
  parser.onclosetag = () => {
    if (inLocation() && location.trim()) locations.push(location.trim())
    location = ''
    open.pop()
  }
  parser.onerror = ({ message }) => {
    throw new UserError(`This sitemap cannot be read at line ${parser.line + 1}: ${message.split('\n')[0]}.`)
  }
  parser.write(text)
  if (open.length) throw new UserError('This sitemap is cut short.')
  return { isIndex: root === 'sitemapindex', locations }
}
