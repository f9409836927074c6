import { readableIn } from '../../engine/webs/share/share.ts'
import type { PersonalWeb } from '../../engine/webs/web.ts'
import { printable } from '../terminal.ts'

/** Says what can be read in the web as it is exported or published. */
export function printReadable(web: PersonalWeb): void {
  const { name, entryPoints } = readableIn(web)
  const lines = entryPoints.flatMap(({ title, texts, addresses }) => [
    `  ${title}`,
    ...[...texts, ...addresses].map((line) => `    ${line}`),
  ])
  console.error(printable([`Readable in “${name}”, beside tags, classes and interest:`, ...lines].join('\n')))
}
