import type { Page } from '../page/page.ts'
import { codeOf, type PageCode } from './code.ts'
import type { Context } from './context.ts'
import { cleanLeaf } from './leaves.ts'
import type { CleanOptions } from './options.ts'
import type { CleanWriter } from './writer.ts'

/** Writes the leaves of code boxes, whose white space is their own. */
export class CodeWriter {
  private readonly code: PageCode
  private readonly begun = new Set<number>()

  constructor(
    private readonly page: Page,
    private readonly writer: CleanWriter,
    private readonly contextOf: (id: number) => Context,
    private readonly options: CleanOptions,
  ) {
    this.code = codeOf(page)
  }

  isTrimming(leaf: number): boolean {
    return this.code.trimmings.has(leaf)
  }

  /** False if the leaf is in no box. */
  write(leaf: number, { containers }: Context): boolean {
    const inner = containers.at(-1)
    const texts = inner?.tag === 'pre' ? this.code.boxes.get(inner.node)?.texts : undefined
    if (!inner || !texts) return false
    // Outside a `pre` each line may be a block, and code that lacks a line is wrong.
    if (this.page.nodes[inner.node].tag === 'pre') this.add(inner.node, leaf, texts.get(leaf) ?? '')
    else if (!this.begun.has(inner.node)) for (const [id, text] of texts) this.add(inner.node, id, text)
    return true
  }

  private add(box: number, leaf: number, text: string): void {
    const context = this.contextOf(leaf)
    const within = { form: false, link: true }
    const picture = this.page.nodes[leaf].tag === 'img' ? cleanLeaf(this.page, leaf, this.options, within) : undefined
    for (const node of [this.begun.has(box) ? text : text.replace(/^\s*\n/, ''), picture]) {
      if (!node) continue
      this.writer.write(node, context, 'none')
      this.begun.add(box)
    }
  }
}
