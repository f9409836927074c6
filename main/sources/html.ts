import { readFile, realpath, stat } from 'node:fs/promises'
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path'
import { unescape as decodePercent } from 'node:querystring'
import { decodeHTMLAttribute } from 'entities/decode'
import mime from 'mime/lite'
import { UserError } from '../../engine/errors.ts'
import { MADE_UP_ORIGIN, webAddress } from './addresses.ts'
import { pageOfFolder } from './folder.ts'
import { RESOURCE_LIMIT } from './limits.ts'
import type { Resource, SavedPage, Stated } from './saved-page.ts'
import { decodePage } from './text.ts'

/** Chromium decides by the content for this type, and takes it as a style sheet too. */
const UNKNOWN_TYPE = 'application/x-unknown-content-type'
const SHOWN_TYPES = /^(text\/(css|html)|application\/(xhtml\+xml|.*font.*)|image\/.*|font\/.*)$/

/** The address in the comment that browsers, SingleFile and HTTrack put at the top. */
function savedFrom(html: string): string | undefined {
  const mark = /saved from url=\(\d+\)(\S+)|Page saved with SingleFile\s+url: (\S+)/.exec(html.slice(0, 8192))
  return webAddress(mark?.[1] ?? mark?.[2])
}

/** Fathom's samples name their address as `original`. */
function canonicalUrl(html: string): string | undefined {
  const link = /<link\s[^<>]{0,500}?rel=["']?(?:canonical|original)\b[^<>]{0,2000}>/i.exec(html)?.[0] ?? ''
  return webAddress(decodeHTMLAttribute(/\shref=["']?([^"'\s>]+)/i.exec(link)?.[1] ?? ''))
}

/**
 * Reads a file of the page's folder. The browser's own folder, `NAME_files` in English, holds files of any name.
 * Elsewhere a page gets only what pages are made of, so it cannot pull the user's other downloads into a workspace.
 */
async function fileBeside(page: string, name: string): Promise<Omit<Resource, 'url'> | undefined> {
  const [folder, file] = await Promise.all([realpath(dirname(page)), realpath(join(dirname(page), name))])
  const inside = relative(folder, file)
  const steps = inside.split(sep)
  // This rules out both `..` and hidden files.
  if (isAbsolute(inside) || steps.some((step) => step.startsWith('.'))) return undefined
  const type = mime.getType(file) ?? ''
  const shown = SHOWN_TYPES.test(type)
  if (!shown && !(steps.length > 1 && pageOfFolder(steps[0]))) return undefined
  const facts = await stat(file)
  if (!facts.isFile() || facts.size > RESOURCE_LIMIT.bytes) return undefined
  return { type: shown ? type : UNKNOWN_TYPE, bytes: await readFile(file) }
}

async function resourceBeside(page: string, url: string): Promise<Resource | undefined> {
  const address = URL.parse(url)
  if (address?.origin !== MADE_UP_ORIGIN) return undefined
  const found = await fileBeside(page, decodePercent(address.pathname)).catch(() => undefined)
  return found && { url, ...found }
}

/** An HTML file, whose resources are inside it (as SingleFile saves) or in its folder. */
export function readHtml(bytes: Buffer, file: string, stated: Stated): SavedPage {
  const { html, encoding } = decodePage(bytes, '', stated.encoding)
  if (!/\S/.test(html)) throw new UserError('The file is empty.')
  if (!/<[a-z!]/i.test(html)) throw new UserError('This is not a web page: it holds no HTML.')
  if (/<html data-sfz[\s>]/.test(html.slice(0, 1024))) {
    throw new UserError(
      'This is SingleFile’s self-extracting ZIP, which needs scripts. Unzip it and give its index.html.',
    )
  }
  return {
    url: savedFrom(html) ?? (stated.url || canonicalUrl(html)) ?? '',
    resourceBase: `${MADE_UP_ORIGIN}/${encodeURIComponent(basename(file))}`,
    html,
    encoding,
    resource: (url) => resourceBeside(file, url),
  }
}
