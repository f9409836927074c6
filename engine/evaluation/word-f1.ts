const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []

/** F1 over the bags of words of two texts. */
export function wordF1(text: string, gold: string): number {
  const [said, wanted] = [words(text), words(gold)]
  const left = new Map<string, number>()
  for (const word of wanted) left.set(word, (left.get(word) ?? 0) + 1)
  let shared = 0
  for (const word of said) {
    const remaining = left.get(word) ?? 0
    if (remaining > 0) shared++
    left.set(word, remaining - 1)
  }
  return said.length + wanted.length ? (2 * shared) / (said.length + wanted.length) : 1
}
