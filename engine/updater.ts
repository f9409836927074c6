/** Brings something up to date, one run at a time. Requests that come during a run share the next one. */
export class Updater<Item = never> {
  readonly #update: (items: Item[]) => Promise<unknown>
  #last: Promise<unknown> = Promise.resolve()
  #waiting: Set<Item> | undefined

  /** `update` deals with its own failures, unless each request waits for `done`. */
  constructor(update: (items: Item[]) => Promise<unknown>) {
    this.#update = update
  }

  request(items: readonly Item[] = []): void {
    if (!this.#waiting) {
      const batch = new Set<Item>()
      this.#waiting = batch
      const run = (): Promise<unknown> => {
        this.#waiting = undefined
        return this.#update([...batch])
      }
      this.#last = this.#last.then(run, run)
    }
    for (const item of items) this.#waiting.add(item)
  }

  /** Resolves once every request so far has been met. */
  async done(): Promise<void> {
    await this.#last
  }
}
