import { once } from 'node:events'
import { type Command, InvalidArgumentError } from 'commander'
import { UserError } from '../../../engine/errors.ts'
import { DEFAULT_FRESH_SECONDS } from '../../proxy/library.ts'
import { addPerson, type Person, readSettings, removePerson, renewOwnSecret } from '../../proxy/people.ts'
import { PUBLISH_PATH, publishWeb } from '../../proxy/publishing.ts'
import { Refresher } from '../../proxy/refresher.ts'
import { DEFAULT_PORT, EVERY_INTERFACE, LOOPBACK, startProxy } from '../../proxy/server.ts'
import { Sites } from '../../proxy/sites.ts'
import { outliveStrayErrors } from '../../strays.ts'
import { userWeb } from '../../webs/store.ts'
import { portNumber } from '../port.ts'
import { printReadable } from '../readable.ts'
import { type LibraryCommandOptions, withLibrary, withLibraryOptions } from '../with-library.ts'

function seconds(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number of seconds.')
  return Number(text)
}

function describe({ name, secret, token }: Person): string {
  return `${name}\n  reads at      /${secret}/\n  publishes to  /${PUBLISH_PATH}/${token}`
}

async function start(options: LibraryCommandOptions & { host: string; port: number }): Promise<void> {
  await withLibrary({ ...options, onDisk: true }, async (library) => {
    const sites = new Sites(library, options.allow)
    const { secret } = await sites.settings()
    await sites.own()
    const server = await startProxy(sites, options)
    outliveStrayErrors()
    const refresher = new Refresher(sites)
    refresher.start()
    console.log(`${server.url}${secret}/`)
    if (options.host === LOOPBACK)
      console.error(`Only this machine can connect. For others, add --host ${EVERY_INTERFACE}.`)
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])
    refresher.stop()
    await server.close()
  })
  // A fetch from a site that hangs must not hold up the end.
  setTimeout(() => process.exit(), 1000).unref()
}

export function register(program: Command): void {
  const serve = program.command('serve').description('serve personal webs to handhelds, fresh from their sites')
  withLibraryOptions(serve.command('start', { isDefault: true }))
    .description('run the proxy, and print the address of your own web (the default)')
    .option('--host <address>', `where to listen; ${EVERY_INTERFACE} lets other devices connect`, LOOPBACK)
    .option('--port <number>', '0 takes any free port', portNumber, DEFAULT_PORT)
    .option(
      '--fresh <seconds>',
      'how long a page is served before its site is asked again',
      seconds,
      DEFAULT_FRESH_SECONDS,
    )
    .action(start)
  serve
    .command('add <name>')
    .description("let someone publish a web here, and print their two paths, which follow this server's address")
    .action(async (name: string) => console.log(describe(await addPerson(name))))
  serve.command('remove <name>').description("delete someone's web and secrets").action(removePerson)
  serve
    .command('list')
    .description('print everybody who may publish here, with their paths')
    .action(async () => console.log((await readSettings()).people.map(describe).join('\n') || 'Nobody yet.'))
  serve
    .command('renew')
    .description('give your own web a new secret, so that its old address stops working')
    .action(async () => console.log(`/${(await renewOwnSecret()).secret}/`))
  serve
    .command('publish [address]')
    .description('send your web to a server (by default the last one), and print where to read it')
    .action(async (typed: string | undefined) => {
      const address = typed ?? (await readSettings()).publishesTo
      if (!address) throw new UserError("Give the publishing address that the server's owner made for you.")
      const web = await userWeb().read()
      console.log(await publishWeb(web, address))
      printReadable(web)
    })
}
