/** Reading a story raises its list's interest, which must not move the headlines under the pointer. New ones come first. */
export function inSteadyOrder<T extends { url: string }>(headlines: T[], earlier: string[]): T[] {
  const places = new Map(earlier.map((url, place) => [url, place]))
  return headlines.toSorted((a, b) => (places.get(a.url) ?? -1) - (places.get(b.url) ?? -1))
}
