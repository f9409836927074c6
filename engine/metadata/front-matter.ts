import type { Metadata } from './metadata.ts'

/** What JSON leaves as it is, and YAML forbids or takes for a line break. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g

const quoted = (value: string | string[]): string =>
  JSON.stringify(value).replace(UNPRINTABLE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** YAML for the top of a Markdown file. Every value is quoted, so that a page's text stays text. */
export function frontMatterOf(fields: Metadata & { url: string }): string {
  const lines = Object.entries(fields).flatMap(([name, value]) => (value?.length ? `${name}: ${quoted(value)}\n` : []))
  return `---\n${lines.join('')}---\n\n`
}
