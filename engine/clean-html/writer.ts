import type { Page } from '../page/page.ts'
import { type Container, type Context, holdsText, type InlineMarkup } from './context.ts'
import { hiddenFields } from './hidden-fields.ts'
import { type Language, languageAttrs, pageLanguage } from './language.ts'
import { webUrl } from './options.ts'
import { cellsOf } from './tables.ts'
import { type CleanElement, type CleanNode, element } from './tree.ts'

/** What parts a leaf from the one before it. */
export type Gap = 'none' | 'space' | 'line' | 'paragraph'

function span(value: string | undefined): string | undefined {
  return value && /^\d{1,2}$/.test(value) && Number(value) > 1 ? value : undefined
}

function append(parent: CleanElement, node: CleanNode): void {
  const last = parent.children.length - 1
  if (typeof node === 'string' && typeof parent.children[last] === 'string') parent.children[last] += node
  else parent.children.push(node)
}

/** Builds a well-nested tree from leaves in document order, opening and closing what lies around each. */
export class CleanWriter {
  readonly root = element('div')
  private readonly language: Language
  private open: (Container & { element: CleanElement })[] = []
  private line: CleanElement | undefined
  private marks: { mark: InlineMarkup; element: CleanElement }[] = []
  private readonly cells = new Map<number, CleanElement>()

  constructor(private readonly page: Page) {
    this.language = pageLanguage(page)
  }

  write(node: CleanNode, context: Context, gap: Gap): void {
    this.enter(context.containers)
    const inner = this.open.at(-1)
    if (gap === 'paragraph' && !holdsText(inner?.tag)) this.line = undefined
    const starts = !this.line
    if (!this.line) {
      this.marks = []
      this.line = holdsText(inner?.tag) ? inner?.element : undefined
      this.line ??= this.add(element('p', [], languageAttrs(context.lineLanguage, inner?.language ?? this.language)))
    }
    // Headings and links stand out already.
    const standsOut = holdsText(inner?.tag) || context.marks.some(({ tag }) => tag === 'a')
    const marks = standsOut ? context.marks.filter(({ tag }) => tag !== 'b') : context.marks
    let kept = 0
    while (kept < this.marks.length && this.marks[kept].mark === marks[kept]) kept++
    this.marks.length = kept
    let parent = this.marks.at(-1)?.element ?? this.line
    if (!starts && gap !== 'none') append(parent, gap === 'space' ? ' ' : inner?.tag === 'pre' ? '\n' : element('br'))
    for (const mark of marks.slice(kept)) {
      const marked = element(mark.tag, [], mark.attrs)
      parent.children.push(marked)
      this.marks.push({ mark, element: marked })
      parent = marked
    }
    append(parent, node)
  }

  /** Puts a finished element after all that is open. */
  writeBlock(block: CleanElement): void {
    this.enter([])
    this.line = undefined
    this.add(block)
  }

  private add(child: CleanElement): CleanElement {
    const parent = this.open.at(-1)?.element ?? this.root
    parent.children.push(child)
    return child
  }

  private enter(containers: Container[]): void {
    let kept = 0
    const same = (a: Container, b?: Container): boolean => a.node === b?.node && a.tag === b.tag
    while (kept < this.open.length && same(this.open[kept], containers[kept])) kept++
    if (kept === this.open.length && kept === containers.length) return
    this.open.length = kept
    this.line = undefined
    for (const container of containers.slice(kept)) {
      const created = this.cells.get(container.node) ?? this.add(this.create(container))
      Object.assign(created.attrs, languageAttrs(container.language, this.open.at(-1)?.language ?? this.language))
      this.open.push({ ...container, element: created })
    }
  }

  private create({ tag, node }: Container): CleanElement {
    const { nodes } = this.page
    const { attrs, step } = nodes[node]
    if (tag === 'tr') return element(tag, this.emptyCells(node))
    if (tag === 'form') {
      const action = webUrl(this.page, attrs.action || this.page.url)
      const method = attrs.method?.toLowerCase() === 'post' ? 'post' : undefined
      const hidden = hiddenFields(this.page, node).map(([name, value]) =>
        element('input', [], { type: 'hidden', name, value }),
      )
      return element(tag, hidden, { action, method })
    }
    const list = this.open.at(-1)
    if (list?.tag === 'ol' && list.element.children.length === 0) {
      // An item keeps its number when those before it are left out.
      const number = (Number.parseInt(nodes[list.node].attrs.start, 10) || 1) + step - 1
      if (number !== 1) list.element.attrs.start = `${number}`
    }
    return element(tag)
  }

  /** A row has all its cells from the start, so that an empty one still holds its column. */
  private emptyCells(row: number): CleanElement[] {
    return cellsOf(this.page, row).map((id) => {
      const { tag, attrs } = this.page.nodes[id]
      const cell = element(tag === 'th' ? 'th' : 'td', [], {
        colspan: span(attrs.colspan),
        rowspan: span(attrs.rowspan),
      })
      this.cells.set(id, cell)
      return cell
    })
  }
}
