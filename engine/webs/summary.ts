import { wordsOf } from '../page/words.ts'
import { contentOf, type DynamicContent, type HptContent, type HptElement, type SizeCounts } from './hpt.ts'

/** Templates do not depend on layout, so a line is this many characters. */
const LINE_LENGTH = 80
const SIGNATURE_WORDS = 12

function countsOfContent(content: HptContent): SizeCounts {
  if (content.kind === 'dynamic') return content
  const numChars = content.text?.length ?? 0
  const numLines = Math.ceil(numChars / LINE_LENGTH)
  return { numLines, numChars, numImages: content.images?.length ?? 0, numLinks: content.links?.length ?? 0 }
}

export function countsOf(elements: HptElement[]): SizeCounts {
  const total = { numLinks: 0, numLines: 0, numChars: 0, numImages: 0 }
  for (const counts of elements.flatMap(contentOf).map(countsOfContent)) {
    total.numLinks += counts.numLinks
    total.numLines += counts.numLines
    total.numChars += counts.numChars
    total.numImages += counts.numImages
  }
  return total
}

/** The words that carry most of the text. Weighing by length passes over function words in any language. */
export function signatureOf(elements: HptElement[]): string[] {
  const counts = new Map<string, number>()
  for (const content of elements.flatMap(contentOf)) {
    const words = content.kind === 'dynamic' ? (content.signature ?? []) : wordsOf(content.text ?? '')
    for (const word of words) if (!/\d/.test(word)) counts.set(word, (counts.get(word) ?? 0) + 1)
  }
  const weight = ([word, count]: [string, number]): number => Math.sqrt(count) * Math.min(word.length, 8) ** 2
  return [...counts]
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, SIGNATURE_WORDS)
    .map(([word]) => word)
}

/** Dynamic content that stands for these elements. */
export function summariseElements(id: number, elements: HptElement[]): DynamicContent {
  const signature = signatureOf(elements)
  return { kind: 'dynamic', id, ...countsOf(elements), ...(signature.length > 0 && { signature }), samples: [] }
}
