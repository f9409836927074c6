import mime from 'mime'
import { UserError } from '../errors.ts'
import type { Snapshot } from '../page/page.ts'

/** Finds the names by which the files of a frozen copy refer to each other. */
export const FROZEN_NAME = /\b[\da-f]{32}\.\w+/g
/** A picture that is used in many places is written out in each. */
const MAX_CHARACTERS = 128 * 2 ** 20

export interface Codec {
  text(bytes: Uint8Array): string
  base64(content: Uint8Array | string): string
}

/** A frozen copy as one HTML text with its files inside. `mark` may change the document's own markup first. */
export function portableCopy(
  { document, files }: Pick<Snapshot, 'document' | 'files'>,
  codec: Codec,
  mark: (html: string) => string = (html) => html,
): string {
  const addresses = new Map<string, string>()
  let size = 0
  const inline = (text: string): string =>
    text.replace("frame-src 'self'", 'frame-src data:').replace(FROZEN_NAME, (name) => {
      const address = addressOf(name)
      size += address.length
      if (size > MAX_CHARACTERS) {
        throw new UserError(
          `With its pictures inside, the page is larger than the limit of ${MAX_CHARACTERS / 2 ** 20} MB.`,
        )
      }
      return address
    })
  const addressOf = (name: string): string => {
    const bytes = files.get(name)
    if (!bytes || addresses.has(name)) return addresses.get(name) ?? name
    // Entered first, so that files that name each other come to an end.
    addresses.set(name, name)
    const type = mime.getType(name) ?? 'application/octet-stream'
    const address = type.startsWith('text/')
      ? `data:${type};charset=utf-8;base64,${codec.base64(inline(codec.text(bytes)))}`
      : `data:${type};base64,${codec.base64(bytes)}`
    addresses.set(name, address)
    return address
  }
  return inline(mark(codec.text(files.get(document) as Uint8Array)))
}
