import { count } from '../wording.ts'

/** A time as an age, which holds in any reader's time zone. */
export function ageOf(time: number, now: number): string {
  const minutes = Math.floor((now - time) / 60_000)
  if (minutes < 1) return 'just now'
  if (minutes < 60) return `${minutes} min ago`
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${count(Math.floor(minutes / 1440), 'day')} ago`
}

export function tallyOf(headlines: { isNew: boolean }[]): string {
  const fresh = headlines.filter(({ isNew }) => isNew).length
  return `${count(headlines.length, 'story', 'stories')}${fresh ? `, ${fresh} new` : ''}`
}

/** An address without its scheme. */
export function shortAddress(url = ''): string {
  return url.replace(/^https?:\/\/(www\.)?/, '').replace(/\/$/, '')
}
