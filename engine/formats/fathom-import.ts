import { anchorOf } from '../labels/anchors.ts'
import type { Page } from '../page/page.ts'
import { leavesOf } from '../page/tree.ts'
import { FATHOM_LABEL, FINISHED_MARK, LABELLED_BY } from './fathom.ts'
import type { IncomingItem } from './incoming.ts'

const MARKS = [FATHOM_LABEL, LABELLED_BY, FINISHED_MARK]

// A frozen copy's markup is regular: every value is in double quotes, and every `<` in a text is escaped.
const START_TAG = /<[a-z][^<>]*>/gi
const MARK = new RegExp(` (?:${MARKS.join('|')})="[^"]*"`, 'g')

const BY_A_MODEL = { labeller: 'Fathom (model)', kind: 'model' } as const

export function isFathomSample({ nodes }: Page): boolean {
  return nodes.some(({ attrs }) => FATHOM_LABEL in attrs || FINISHED_MARK in attrs)
}

/** The marks would give the answer away, to a model and to whoever labels blind. */
export function pageWithoutMarks(page: Page): Page {
  const nodes = page.nodes.map((node) => ({
    ...node,
    attrs: Object.fromEntries(Object.entries(node.attrs).filter(([name]) => !MARKS.includes(name))),
  }))
  return { ...page, nodes }
}

export function frozenHtmlWithoutMarks(html: string): string {
  return html.replace(START_TAG, (tag) => tag.replace(MARK, ''))
}

/** A mark within a control belongs to the control. */
function shownNode(page: Page, marked: number): number | undefined {
  for (let at = marked; at >= 0; at = page.nodes[at].parent) if (page.nodes[at].leaf) return at
  return leavesOf(page, marked).length ? marked : undefined
}

/** The labels of a page marked with `data-fathom`, and notes on the marks that can be no labels. */
export function readFathomSample(sample: Page): Pick<IncomingItem, 'finished' | 'resolve'> & { notes: string[] } {
  const notes: string[] = []
  const marks = sample.nodes.flatMap(({ tag, attrs }, id) => {
    const name = attrs[FATHOM_LABEL]?.trim()
    if (!name) return []
    const node = id === 0 ? undefined : shownNode(sample, id)
    const author = attrs[LABELLED_BY]?.includes(' (model), ') ? BY_A_MODEL : undefined
    if (node !== undefined) return [{ name, node, author }]
    notes.push(
      `The mark "${name}" is left out, since ${id ? `its ${tag} cannot be seen` : 'it is about the whole page'}.`,
    )
    return []
  })
  // Two who each finished the page would contradict each other's labels.
  const authors = [...new Set(marks.map(({ author }) => author))]
  const isFinished = sample.nodes[0].attrs[FINISHED_MARK] !== 'false' && authors.length < 2
  return {
    notes,
    finished: isFinished ? [{ ...authors[0], sparse: true }] : [],
    resolve(page, _, categoryNamed) {
      // The page may be a duplicate with another tree, but duplicates have the same leaves.
      const leaves = leavesOf(page, 0)
      return marks.map(({ name, node, author }) => {
        const anchor = anchorOf(sample, node)
        const category = categoryNamed(name)
        if (typeof category !== 'string') return { what: anchor.path, ...category }
        return { category, leaves: leaves.slice(...anchor.leaves), ...author }
      })
    },
  }
}
