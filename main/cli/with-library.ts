import type { Command } from 'commander'
import { userLogins } from '../fetch/logins.ts'
import { type Reach, typedPlaces } from '../fetch/reach.ts'
import { categorise } from '../handheld/labelled.ts'
import { openChromium } from '../hosts/chromium/browser.ts'
import { Library } from '../proxy/library.ts'
import { printable } from '../terminal.ts'
import { Workspace } from '../workspace/workspace.ts'
import { cookiesOption, lendCookies } from './cookies.ts'
import { type RankerOptions, rankerOf, withRankerOptions } from './options.ts'

export interface LibraryCommandOptions extends RankerOptions {
  allow?: Reach
  workspace?: string
  cookies?: string
  fresh?: number
  onDisk?: boolean
  sandbox: boolean
}

/** The options of the commands that fetch a personal web's pages. */
export function withLibraryOptions(command: Command): Command {
  return withRankerOptions(command)
    .option(
      '--allow <host>',
      'a private host, or host:port, that may be fetched; can be repeated',
      (typed, earlier: Reach = []) => [...earlier, ...typedPlaces(typed)],
    )
    .addOption(cookiesOption())
    .option('--workspace <folder>', 'let its labels for the same addresses override the predictions')
    .option('--no-sandbox', "run the open web's scripts even without Chromium's sandbox, as is needed for root")
}

export async function withLibrary<T>(
  options: LibraryCommandOptions,
  work: (library: Library) => Promise<T>,
): Promise<T> {
  await lendCookies(userLogins.web, options.cookies)
  const ranker = await rankerOf(options)
  const workspace = options.workspace ? await Workspace.open(options.workspace) : undefined
  const browser = openChromium({ noSandbox: !options.sandbox })
  const library = new Library({
    browser,
    categorise: (page) => categorise(page, ranker, workspace),
    freshSeconds: options.fresh,
    onDisk: options.onDisk,
    warn: (message) => console.error(printable(message)),
  })
  return work(library).finally(() => browser.close())
}
