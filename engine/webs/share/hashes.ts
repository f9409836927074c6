import { sha256 } from '@noble/hashes/sha2'
import { withoutCredentials } from '../../page/credentials.ts'
import { remembered } from '../../remembered.ts'
import { addressKey } from '../address.ts'
import { addressParts, foldersOf, segmentShape } from '../relocate/likeness.ts'
import { MAX_TITLE_LENGTH, titleKey } from '../relocate/titles.ts'

/** Hashes are in letters, since matching passes over digits. */
const WHOLE_LETTERS = 8
/** A single word is easily guessed, so its hash is short enough to fit many other words too. */
const WORD_LETTERS = 3
const PAGE_TYPE = /^\.(s?html?|php|aspx?|jsp|cgi|pdf|xml)$/

/** `~WHOLE.KEY.LENGTH`. Only a text that is short enough for a title has the hash of its `titleKey`. */
export const HASHED_TEXT = /^~([a-z]{8})\.([a-z]{8})?\.(\d{1,8})$/
/** `~WHOLE://~HOST/~FOLDER/…`, which has the form of the address that it stands for. */
export const HASHED_ADDRESS = /^~([a-z]{8}):\/\//
export const HASHED_WORD = /^~[a-z]{3}$/

/** A made-up last step of an address, with the same shape. */
function segmentLike(segment: string): string {
  const [ending = ''] = /\.\w{2,5}$/.exec(segment) ?? []
  const shape = segmentShape(segment).replace(/(?<=.)0/, '0000')
  return shape.replace('slug', 'x-x-x').replace('word', 'x') + (!ending || PAGE_TYPE.test(ending) ? ending : '.xx')
}

/** The salted hashes of texts, addresses and words. What is a hash already stays as it is. */
export class Hashes {
  private readonly digest = remembered((text: string) =>
    String.fromCharCode(
      ...sha256(`${this.salt}\n${text}`)
        .slice(0, WHOLE_LETTERS)
        .map((byte) => 97 + (byte % 26)),
    ),
  )

  constructor(private readonly salt: string) {}

  ofText(text: string): string {
    return this.digest(withoutCredentials(text))
  }

  ofTitle(text: string): string {
    const key = text.length <= MAX_TITLE_LENGTH && titleKey(withoutCredentials(text))
    return key ? this.digest(key) : ''
  }

  ofAddress(address: string): string {
    return this.digest(addressKey(withoutCredentials(address)))
  }

  text(text: string): string {
    return HASHED_TEXT.test(text) ? text : `~${this.ofText(text)}.${this.ofTitle(text)}.${text.length}`
  }

  word(word: string): string {
    return !word || HASHED_WORD.test(word) ? word : `~${this.digest(word).slice(0, WORD_LETTERS)}`
  }

  address(address: string): string {
    if (HASHED_ADDRESS.test(address)) return address
    const clean = withoutCredentials(address)
    const { segments, query, fragment } = addressParts(clean)
    const [host, ...folders] = foldersOf(clean).map((folder) => this.word(folder))
    const path = segments.map((segment, at) => folders[at] ?? segmentLike(segment)).join('/')
    return `~${this.ofAddress(address)}://${host}/${path}${query.length ? `?${this.word(query[0])}` : ''}${fragment && '#x'}`
  }
}
