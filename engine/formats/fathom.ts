import { escapeAttribute, escapeUTF8 } from 'entities'
import type { Label } from '../labels/resolve.ts'
import { NODE_STAMP, TEXT_STAMP } from '../page/page.ts'
import { NONE } from '../scheme/categories.ts'
import { describeProvenance, type ExportedPage, hasNegatives, labelledRuns } from './exported-page.ts'

export const FATHOM_LABEL = 'data-fathom'
export const LABELLED_BY = 'data-labelled-by'
/** On `html`: whether what is not marked has no category, as it has in Fathom's own samples. */
export const FINISHED_MARK = 'data-labelling-finished'

const STAMPS = new RegExp(` ${NODE_STAMP}="(\\d+)"|<!--${TEXT_STAMP}(\\d+)-->([^<]*)|<style\\b[^<]*`, 'g')

function attributesOf(label: Label): string {
  return ` ${FATHOM_LABEL}="${escapeUTF8(label.category)}" ${LABELLED_BY}="${escapeUTF8(describeProvenance(label))}"`
}

/** Marks the labelled nodes in a frozen copy's HTML. Fathom labels elements, so a labelled text gets a `span`. */
export function markForFathom(html: string, exported: ExportedPage): string {
  const { facts, segmented, labels } = exported
  const { nodes } = segmented.page
  const marked = new Map<number, Label>()
  for (const run of labelledRuns(segmented, labels)) {
    for (const node of run.label.category === NONE ? [] : run.nodes) {
      const { tag, parent } = nodes[node]
      const isOnlyText = tag === '#text' && nodes[parent].end === parent + 2 && nodes[parent].tag !== '#shadow'
      marked.set(isOnlyText ? parent : node, run.label)
    }
  }
  const original = facts.url ? `<link rel="original" href="${escapeAttribute(facts.url)}">` : ''
  return html
    .replaceAll(' data-fathom="', ' data-original-fathom="')
    .replace('<meta charset="utf-8">', (meta) => meta + original)
    .replace(STAMPS, (stamp: string, element?: string, textNode?: string) => {
      if (element === '0') return `${stamp} ${FINISHED_MARK}="${hasNegatives(exported)}"`
      const label = marked.get(Number(element ?? textNode))
      if (!label) return stamp
      return element ? stamp + attributesOf(label) : `<span${attributesOf(label)}>${stamp}</span>`
    })
}
