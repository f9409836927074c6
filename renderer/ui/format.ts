export function percent(share: number): string {
  return `${Math.round(share * 100)}%`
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
