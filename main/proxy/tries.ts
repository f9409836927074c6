/** Tries at one thing, side by side. The first success ends them, and so does the failure of the latest. */
export class Tries<T> {
  readonly result: Promise<T>
  /** When the latest began. */
  latest = 0
  count = 0
  isOver = false
  private resolve!: (value: T) => void
  private reject!: (error: unknown) => void

  constructor(private readonly attempt: (isRepeat: boolean) => Promise<T>) {
    this.result = new Promise<T>((resolve, reject) => {
      this.resolve = resolve
      this.reject = reject
    }).finally(() => {
      this.isOver = true
    })
    this.add()
  }

  add(): void {
    const number = ++this.count
    this.latest = Date.now()
    this.attempt(number > 1).then(this.resolve, (error) => number === this.count && this.reject(error))
  }
}
