import type { Page } from '../page/page.ts'
import { pathOf } from '../page/paths.ts'
import {
  type ExportedPage,
  type Finish,
  labelledRuns,
  type Provenance,
  provenanceOf,
  type Stamp,
} from './exported-page.ts'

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

/** An annotation for each labelled node of each labeller, and of gold, then one for each who finished the page. */
export function webAnnotations(
  { facts, segmented, layers, finished }: ExportedPage,
  { version, scheme }: Stamp,
): object[] {
  const { page } = segmented
  const quoteOf = quoter(page)
  const cached = PAGE_URN + facts.id
  const target = { source: facts.url || cached, state: { type: 'TimeState', sourceDate: facts.time, cached } }
  const authorship = ({ labeller, kind, time }: Finish | Provenance): object => ({
    creator: { type: kind === 'model' ? 'Software' : 'Person', nickname: labeller },
    created: time,
    generator: { type: 'Software', name: `Pagewalk ${version}` },
  })
  const labels = layers.flatMap((layer) =>
    labelledRuns(segmented, layer.labels).flatMap(({ label, nodes }) =>
      nodes.map((node) => ({
        id: `urn:pagewalk:label:${facts.id}:${encodeURIComponent(label.id)}:${node}`,
        type: 'Annotation',
        motivation: 'classifying',
        ...authorship(provenanceOf(label)),
        body: { type: 'TextualBody', value: label.category, purpose: 'classifying' },
        target: { ...target, selector: [{ type: 'XPathSelector', value: pathOf(page, node) }, ...quoteOf(node)] },
        pagewalk: {
          ...provenanceOf(label),
          pageHash: facts.hash,
          category: scheme.categories.find(({ name }) => name === label.category),
        },
      })),
    ),
  )
  const finishes = finished.map((finish) => ({
    id: `urn:pagewalk:finished:${facts.id}:${encodeURIComponent(finish.labeller)}`,
    type: 'Annotation',
    motivation: 'assessing',
    ...authorship(finish),
    body: { type: 'TextualBody', value: 'finished', purpose: 'assessing' },
    target,
    pagewalk: { finished: finish },
  }))
  return [...labels, ...finishes]
}
