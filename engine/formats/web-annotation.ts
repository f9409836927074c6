import type { Page } from '../page/page.ts'
import { pathOf } from '../page/paths.ts'
import { type ExportedPage, labelledRuns, provenanceOf, type Stamp } from './exported-page.ts'

export const PAGE_URN = 'urn:pagewalk:page:'
const CONTEXT_CODE_POINTS = 32

/** The fields of the annotation page besides `items`. */
export function annotationPageHead(stamp: Stamp): object {
  return {
    '@context': 'http://www.w3.org/ns/anno.jsonld',
    id: 'urn:pagewalk:annotations',
    type: 'AnnotationPage',
    pagewalk: stamp,
  }
}

function quoter({ nodes }: Page): (node: number) => object[] {
  const starts = [0]
  for (const { text } of nodes) starts.push(starts[starts.length - 1] + text.length)
  const all = nodes.map(({ text }) => text).join('')
  // Twice as many UTF-16 units hold the code points wanted, and a pair that was cut is then dropped.
  const reach = 2 * CONTEXT_CODE_POINTS + 1
  return (node) => {
    const [start, end] = [starts[node], starts[nodes[node].end]]
    const exact = all.slice(start, end)
    const prefix = Array.from(all.slice(Math.max(0, start - reach), start))
      .slice(-CONTEXT_CODE_POINTS)
      .join('')
    const suffix = Array.from(all.slice(end, end + reach))
      .slice(0, CONTEXT_CODE_POINTS)
      .join('')
    return /\S/.test(exact) ? [{ type: 'TextQuoteSelector', exact, prefix, suffix }] : []
  }
}

/** An annotation for each labelled node of each labeller, and of gold. */
export function webAnnotations({ facts, segmented, layers }: ExportedPage, { version }: Stamp): object[] {
  const { page } = segmented
  const quoteOf = quoter(page)
  const cached = PAGE_URN + facts.id
  return layers.flatMap((layer) =>
    labelledRuns(segmented, layer.labels).flatMap(({ label, nodes }) =>
      nodes.map((node) => ({
        id: `urn:pagewalk:label:${facts.id}:${encodeURIComponent(label.id)}:${node}`,
        type: 'Annotation',
        motivation: 'classifying',
        creator: { type: label.labeller.kind === 'model' ? 'Software' : 'Person', nickname: label.labeller.name },
        created: label.time,
        generator: { type: 'Software', name: `Pagewalk ${version}` },
        body: { type: 'TextualBody', value: label.category, purpose: 'classifying' },
        target: {
          source: facts.url || cached,
          selector: [{ type: 'XPathSelector', value: pathOf(page, node) }, ...quoteOf(node)],
          state: { type: 'TimeState', sourceDate: facts.time, cached },
        },
        pagewalk: { ...provenanceOf(label), pageHash: facts.hash },
      })),
    ),
  )
}
