import { escapeAttribute } from 'entities'
import type { Label } from '../labels/resolve.ts'
import { NODE_STAMP, TEXT_STAMP } from '../page/page.ts'
import { describeProvenance, type ExportedPage, labelledRuns } from './exported-page.ts'

const STAMPS = new RegExp(` ${NODE_STAMP}="(\\d+)"|<!--${TEXT_STAMP}(\\d+)-->([^<]*)|<style\\b[^<]*`, 'g')

function attributesOf(label: Label): string {
  return ` data-fathom="${label.category}" data-labelled-by="${escapeAttribute(describeProvenance(label))}"`
}

/** Marks the labelled nodes in a frozen copy's HTML. Fathom labels elements, so a labelled text gets a `span`. */
export function markForFathom(html: string, { facts, segmented, labels }: ExportedPage): string {
  const { nodes } = segmented.page
  const marked = new Map<number, Label>()
  for (const run of labelledRuns(segmented, labels)) {
    for (const node of run.nodes) {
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
      const label = marked.get(Number(element ?? textNode))
      if (!label) return stamp
      return element ? stamp + attributesOf(label) : `<span${attributesOf(label)}>${stamp}</span>`
    })
}
