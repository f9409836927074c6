import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import { parseJson } from '../../engine/json.ts'
import { decodeFile } from '../decoding.ts'
import { peekFile, readingError, readWhole } from '../sources/input-file.ts'
import type { ByteLimit } from '../sources/limits.ts'
import { type Cookie, isCurrent, sameSiteNamed } from './cookies.ts'

const FILE_LIMIT: ByteLimit = { bytes: 16 * 2 ** 20, of: 'a file of cookies' }
const HTTP_ONLY = '#HttpOnly_'
/** Domain, subdomains, path, secure, expiry, name and value. Editors and chats turn the tabs into spaces. */
const TABBED_LINE = /^(\S+)\t(true|false)\t([^\t]*)\t(true|false)\t([\d.e+-]*)\t([^\t]*)(?:\t([^\t]*))?$/i
const SPACED_LINE = /^(\S+)\s+(true|false)\s+(\S+)\s+(true|false)\s+([\d.e+-]+)\s+(\S+)(?:\s+(.*))?$/i
/** Later than this, a time is not in seconds. */
const MOST_SECONDS = 1e12

const flag = z.union([z.boolean(), z.stringbool()]).nullish()
const time = z.union([z.number(), z.string()]).nullish()

/** Browser extensions, Playwright, Puppeteer and Selenium. */
const exportedSchema = z.object({
  name: z.string().trim(),
  value: z.string().trim(),
  domain: z.string().min(1),
  path: z.string().nullish(),
  hostOnly: flag,
  secure: flag,
  httpOnly: flag,
  sameSite: z.unknown().optional(),
  expirationDate: time,
  expires: time,
  expiry: time,
})

/** No message quotes the file, which is all secrets. */
function cookieOf(item: unknown, place: string): Cookie {
  const { data, error } = exportedSchema.safeParse(item)
  if (error) throw new UserError(`${place} has no usable “${String(error.issues[0].path[0] ?? 'name')}”.`)
  const { name, value, hostOnly = null } = data
  const host = URL.parse(`http://${data.domain.trim().replace(/^\./, '')}`)?.hostname
  if (!host || data.domain.includes('/')) throw new UserError(`${place} has a domain that is no host name.`)
  if (/[\p{Cc};]/u.test(name + value)) throw new UserError(`${place} holds a character that no cookie may have.`)
  const stated = data.expirationDate ?? data.expires ?? data.expiry ?? 0
  const when = Number.isNaN(Number(stated)) ? Date.parse(String(stated)) / 1000 : Number(stated)
  if (Number.isNaN(when) && !/^session$/i.test(String(stated)))
    throw new UserError(`${place} has an expiry that is no time.`)
  const isWide = hostOnly === null ? data.domain.startsWith('.') : !hostOnly
  return {
    name,
    value,
    domain: isWide && /\.\D[^.]*$/.test(host) ? `.${host}` : host,
    path: data.path || '/',
    secure: Boolean(data.secure),
    httpOnly: Boolean(data.httpOnly),
    sameSite: sameSiteNamed(data.sameSite),
    expires: when > 0 ? (when > MOST_SECONDS ? when / 1000 : when) : undefined,
  }
}

function fromJson(text: string): Cookie[] {
  const json = parseJson(text) as { cookies?: unknown }
  const items = Array.isArray(json) ? json : (json.cookies ?? [json])
  if (!Array.isArray(items)) throw new UserError('Its “cookies” is not a list.')
  return items.map((item, at) => cookieOf(item, `Cookie ${at + 1}`))
}

function fromNetscape(text: string): Cookie[] {
  return text.split(/\r\n?|\n/).flatMap((written, at) => {
    const httpOnly = written.trim().startsWith(HTTP_ONLY)
    const line = written.trim().slice(httpOnly ? HTTP_ONLY.length : 0)
    if (!line || line.startsWith('#')) return []
    const [, domain, wide, path, secure, expires, name, value = ''] =
      TABBED_LINE.exec(line) ?? SPACED_LINE.exec(line) ?? []
    if (!domain) {
      throw new UserError(
        `Line ${at + 1} is not a cookie: cookies.txt has domain, TRUE or FALSE, path, TRUE or FALSE, expiry, name and value, with tabs between.`,
      )
    }
    const hostOnly = wide.toUpperCase() === 'FALSE'
    return cookieOf({ domain, hostOnly, path, secure, expires, name, value, httpOnly }, `Line ${at + 1}`)
  })
}

/** The cookies of a Netscape cookies.txt or a JSON export that have not expired. */
export function parseCookies(text: string): Cookie[] {
  const all = /^\s*[[{]/.test(text) ? fromJson(text.trim()) : fromNetscape(text)
  const current = all.filter(isCurrent)
  if (current.length) return current
  throw new UserError(
    all.length ? 'All its cookies have expired. Log in, and export them again.' : 'It holds no cookie.',
  )
}

export async function readCookieFile(path: string): Promise<Cookie[]> {
  try {
    return parseCookies(decodeFile(await readWhole(await peekFile(path), FILE_LIMIT)))
  } catch (error) {
    throw new UserError(`${path}: ${readingError(error)}`)
  }
}
