export function percent(share: number): string {
  return `${Math.round(share * 100)}%`
}

/** Of things that were counted: never 0% or 100% unless it is none or all of them. */
export function proportion(share: number): string {
  if (share > 0 && share < 0.005) return 'under 1%'
  return share >= 0.995 && share < 1 ? `${Math.floor(share * 1000) / 10}%` : percent(share)
}

/** A category's title for the middle of a sentence. “ISBN” keeps its capitals, and several words are set off by quotes. */
export function inSentence(title: string): string {
  const words = /^.\P{Lu}*$/u.test(title) ? title.toLowerCase() : title
  return /\s/.test(words) ? `“${words}”` : words
}

export function dateAndTime(time: string | number): string {
  return new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })
}

/** An address as people read it: without its scheme, and with its letters in the place of their escapes. */
export function readableAddress(url: string): string {
  return url.replace(/^https?:\/\//, '').replace(/(%[89a-f][\da-f])+/gi, (escapes) => {
    const letters = new URLSearchParams(`=${escapes}`).get('') ?? ''
    // Other encodings, spaces and marks that turn the text around stay escaped.
    return /^[\p{L}\p{M}\p{N}\p{P}]+$/u.test(letters) ? letters : escapes
  })
}
