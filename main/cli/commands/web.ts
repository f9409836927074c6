import type { Command } from 'commander'
import { UserError } from '../../../engine/errors.ts'
import { addressOf, destinationsOf, type Hpt, type HptElement, interestOf, nameOf } from '../../../engine/webs/hpt.ts'
import { summariseMerge } from '../../../engine/webs/merge.ts'
import { hashedWeb } from '../../../engine/webs/share/share.ts'
import { type PersonalWeb, templatesOf } from '../../../engine/webs/web.ts'
import { count } from '../../../engine/wording.ts'
import { printable, printLine } from '../../terminal.ts'
import { importWeb } from '../../webs/changes.ts'
import { readWeb, writeWeb } from '../../webs/files.ts'
import { type Forgotten, forgetIn, lossesIn } from '../../webs/forgetting.ts'
import { userWeb } from '../../webs/store.ts'
import { printReadable } from '../readable.ts'

const sizeOf = (web: PersonalWeb): string =>
  `${count(web.entryPoints.length, 'entry point')} and ${count(templatesOf(web).length, 'template')}`

function destinationLine(hpt: Hpt, element: HptElement): string {
  const { frequency = 0, recency = 0, timeSpent = 0, pinned, nextElement } = element
  const interest = `frequency ${frequency.toFixed(2)}, recency ${recency.toFixed(2)}, ${Math.round(timeSpent)} s`
  return `    ${addressOf(hpt, element)} ${nameOf(element)} (${pinned ? 'pinned, ' : ''}${interest})${nextElement ? ` → ${nextElement}` : ''}`
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const { entryPoints } = await userWeb().read()
  if (!entryPoints.length) console.error('The personal web is empty. Record one on the Browse screen, or import one.')
  for (const { title, templates } of entryPoints) {
    const described = templates.map((hpt) => ({
      id: hpt.id,
      url: hpt.url,
      shared: Boolean(hpt.shared),
      destinations: destinationsOf(hpt).map((element) => ({
        ...interestOf(element),
        id: element.id,
        name: nameOf(element),
      })),
    }))
    const lines = templates.flatMap((hpt) => [
      `  ${hpt.id} ${hpt.shared ? 'article pages' : hpt.url}`,
      ...destinationsOf(hpt).map((element) => destinationLine(hpt, element)),
    ])
    await printLine(json ? JSON.stringify({ title, templates: described }) : printable([title, ...lines].join('\n')))
  }
}

async function forget(what: Forgotten, name: string, { dryRun }: { dryRun?: boolean }): Promise<void> {
  const { entryPoints, pages, visits } = await lossesIn(userWeb(), what)
  const any = dryRun ? entryPoints.length + pages.length + visits > 0 : await forgetIn(userWeb(), what)
  if (!any) throw new UserError(`Your web has nothing of ${name}.`)
  const lines = [
    ...entryPoints.map(({ id, title, url, templates }) => `  ${id} ${title}  ${url} (${count(templates, 'template')})`),
    ...pages.map(({ id, entry, url }) => `  ${id} ${url} (under ${entry})`),
    `  ${count(visits, 'visit')}`,
  ]
  console.error(printable([`${dryRun ? 'Would forget' : 'Forgot'} ${name}.`, ...lines].join('\n')))
}

export function register(program: Command): void {
  const web = program.command('web').description('list, export, import and prune your personal web')
  web
    .command('list')
    .description('show the entry points, templates and destinations')
    .option('--json', 'print a line of JSON for each entry point')
    .action(list)
  web
    .command('export')
    .description('write the web for others: only its structure, entry points and destinations can be read')
    .argument('<path>', 'a folder, or a file that ends in .zip')
    .action(async (path: string) => {
      const own = await userWeb().read()
      const hashed = hashedWeb(own)
      await writeWeb(hashed, path)
      console.error(`Exported ${sizeOf(hashed)} to ${path}.`)
      printReadable(own)
    })
  web
    .command('private-backup')
    .description('write every template whole and readable, for yourself alone')
    .argument('<path>', 'a folder, or a file that ends in .zip')
    .action(async (path: string) => {
      const own = await userWeb().read()
      await writeWeb(own, path)
      console.error(`Saved ${sizeOf(own)} to ${path}. It holds what your pages showed, so keep it to yourself.`)
    })
  web
    .command('import')
    .description("add an exported web's entry points to yours, or update those that came from it")
    .argument('<path>', 'a folder or a zip')
    .action(async (path: string) => {
      console.error(summariseMerge(await importWeb(userWeb(), path)))
    })
  web
    .command('validate')
    .description('check an exported web, with the addresses between its templates')
    .argument('<path>', 'a folder or a zip')
    .action(async (path: string) => printLine(`${path}: valid, with ${sizeOf(await readWeb(path))}`))
  web
    .command('forget')
    .description("remove a site's templates, visits and history for good")
    .argument('<site>', 'such as example.org')
    .option('--dry-run', 'only list what would go')
    .action((site: string, options) => forget({ site }, site, options))
  web
    .command('remove')
    .description('remove one entry point, with its templates, visits and history, for good')
    .argument('<id>', 'the number of its first template in `web list`')
    .option('--dry-run', 'only list what would go')
    .action((id: string, options) => forget({ entry: Number(id) }, `entry point ${id}`, options))
}
