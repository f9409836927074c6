import { messageOf } from '../../engine/errors.ts'
import type { Copy } from './library.ts'
import type { ReadPage } from './listings.ts'

/** The copies that something was made from. It holds for as long as they are the same. */
export class Sources {
  /** By address. Of a page that could not be read, the reason, since readers are told it. */
  private readonly copies = new Map<string, Promise<WeakRef<Copy> | string>>()

  /** As `read`, but what it reads becomes a source. */
  noting(read: ReadPage): ReadPage {
    return (url) => {
      const reading = read(url)
      this.copies.set(
        url,
        reading.then((copy) => new WeakRef(copy), messageOf),
      )
      return reading
    }
  }

  /** Reads them all again at once, also those that are still on their way. */
  async areCurrent(read: ReadPage): Promise<boolean> {
    const same = Array.from(this.copies, async ([url, noted]) => {
      const [now, then] = await Promise.all([read(url).catch(messageOf), noted])
      return now === (typeof then === 'string' ? then : then.deref())
    })
    return (await Promise.all(same)).every(Boolean)
  }
}
