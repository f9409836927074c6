import { once } from 'node:events'

/** Text from a page with its control characters blanked, so that it cannot command the terminal. */
export function withoutControls(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, ' ')
}

/** Nor can it turn the rest of a line around. */
export function printable(text: string): string {
  return withoutControls(text).replace(/[\u202a-\u202e\u2066-\u2069]/g, ' ')
}

/** Writes a line to standard output, and waits if the reader is behind. */
export async function printLine(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain')
}
