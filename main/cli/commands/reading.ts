import { Argument, type Command } from 'commander'
import { count } from '../../../engine/wording.ts'
import { loginPlaces, userLogins } from '../../fetch/logins.ts'
import { readSettings } from '../../proxy/people.ts'
import { ownersReach } from '../../proxy/sites.ts'
import { exportReading, READING_FORMATS, type ReadingOptions } from '../../reading/export.ts'
import { printable } from '../../terminal.ts'
import { readWeb } from '../../webs/files.ts'
import { userWeb } from '../../webs/store.ts'
import { type LibraryCommandOptions, withLibrary, withLibraryOptions } from '../with-library.ts'

type Options = LibraryCommandOptions & Pick<ReadingOptions, 'device' | 'base'> & { web?: string }

export function register(program: Command): void {
  const command = program
    .command('reading')
    .description('export what your personal web gives today, as an offline site, an EPUB or Atom feeds')
    .addArgument(new Argument('<format>', 'what to write').choices(READING_FORMATS))
    .argument('<path>', 'the EPUB file, or the folder for the site or the feeds')
    .option('--device <id>', 'what to size pictures and parts for (default: e-reader for an EPUB, else android-phone)')
    .option('--base <address>', 'where the feeds will be served from, for the OPML list')
    .option('--web <path>', 'an exported personal web, instead of your own')
  withLibraryOptions(command).action(async (format: ReadingOptions['format'], path: string, options: Options) => {
    const web = await (options.web ? readWeb(options.web) : userWeb().read())
    const allowed = [...(options.allow ?? []), ...(await readSettings()).allowed]
    const { stories, problems } = await withLibrary(options, async (library) => {
      // An exported web may be someone else's, so it has only the log-ins that this command was given.
      const logins = options.web ? userLogins.web.lent() : await userLogins.web.all()
      const reachOf = ownersReach([...allowed, ...loginPlaces(logins)])
      return exportReading({ web, library, reachOf }, { ...options, format, path })
    })
    for (const problem of problems) console.error(printable(problem))
    console.error(`Wrote ${count(stories, 'story', 'stories')} to ${path}`)
    if (problems.length > 0) process.exitCode = 1
  })
}
