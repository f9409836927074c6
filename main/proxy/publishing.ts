import type { IncomingMessage } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { UserError } from '../../engine/errors.ts'
import { hashedWeb } from '../../engine/webs/share/share.ts'
import { type PersonalWeb, templatesOf } from '../../engine/webs/web.ts'
import { writeDurably } from '../disk/durable.ts'
import { fetchGuarded } from '../fetch/fetcher.ts'
import { ANYWHERE } from '../fetch/reach.ts'
import { webAddress } from '../sources/addresses.ts'
import { type ByteLimit, tooLarge } from '../sources/limits.ts'
import { packWeb, unpackWeb } from '../webs/files.ts'
import { changeSettings, type Person, publishedFile } from './people.ts'

export const PUBLISH_PATH = 'publish'
const WEB_LIMIT: ByteLimit = { bytes: 16 * 2 ** 20, of: 'a published web' }
const MOST_TEMPLATES = 1000

/** The server's side. A damaged web is refused, and the one before it stays. */
export async function receiveWeb(request: IncomingMessage, person: Person): Promise<void> {
  const size = Number(request.headers['content-length'])
  if (!(size <= WEB_LIMIT.bytes)) throw size ? tooLarge(WEB_LIMIT) : new UserError('The request must state its length.')
  const web = await unpackWeb(await buffer(request), 'web.zip')
  if (templatesOf(web).length > MOST_TEMPLATES) {
    throw new UserError(`It has more than the limit of ${MOST_TEMPLATES} templates for a published web.`)
  }
  await writeDurably(publishedFile(person.name), packWeb(web))
}

/** Sends the web, hashed, to a server's publishing address, remembers that address, and returns the one to read at. */
export async function publishWeb(web: PersonalWeb, typed: string): Promise<string> {
  const address = webAddress(typed.trim())
  if (!address?.includes(`/${PUBLISH_PATH}/`)) {
    throw new UserError(
      `A publishing address looks like https://HOST/${PUBLISH_PATH}/TOKEN. \`pagewalk serve add\` prints it.`,
    )
  }
  const body = Buffer.from(packWeb(hashedWeb(web)))
  if (body.length > WEB_LIMIT.bytes) throw tooLarge(WEB_LIMIT, 'Your personal web')
  const { host } = new URL(address)
  const { bytes } = await fetchGuarded(address, ANYWHERE, { method: 'PUT', body, seconds: 60 })
  const answer = await new Response(bytes.toString()).json().catch(() => ({}))
  if (typeof answer?.error === 'string') throw new UserError(`${host} refused the web. ${answer.error}`)
  if (!/^\w+$/.test(answer?.secret ?? '')) throw new UserError(`${host} did not answer as a Pagewalk server does.`)
  await changeSettings((known) => {
    known.publishesTo = address
  })
  return new URL(`../${answer.secret}/`, address).href
}
