import type { Command } from 'commander'
import { UserError } from '../../../engine/errors.ts'
import { keptLogins, LOGIN_USES, type LoginUse, siteOfAddress, userLogins } from '../../fetch/logins.ts'
import { printable, printLine } from '../../terminal.ts'

const USE_NAMES: Record<LoginUse, string> = { browse: 'Browse and import', web: 'personal web' }

async function list(): Promise<void> {
  const logins = await keptLogins()
  if (!logins.length) console.error('No log-in is kept. Choose one with “Stay logged in” on the Browse screen.')
  for (const { site, use, since } of logins) {
    await printLine(printable(`${site}  ${USE_NAMES[use]}, since ${since.slice(0, 10)}`))
  }
}

async function forget(typed: string): Promise<void> {
  const site = siteOfAddress(typed.includes('://') ? typed : `http://${typed}`)
  if (!(await keptLogins()).some((login) => login.site === site)) throw new UserError(`No log-in to ${typed} is kept.`)
  for (const use of LOGIN_USES) await userLogins[use].forget(site)
  console.error(printable(`Forgot the log-in to ${site}.`))
}

export function register(program: Command): void {
  const logins = program.command('logins').description('list and forget the sites that you stay logged in to')
  logins.command('list', { isDefault: true }).description('show each site and its use (the default)').action(list)
  logins.command('forget <site>').description("delete a site's cookies").action(forget)
}
