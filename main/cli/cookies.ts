import { Option } from 'commander'
import type { Logins } from '../fetch/logins.ts'

export function cookiesOption(): Option {
  // Cookies never enter Redis, so no worker would be logged in.
  return new Option('--cookies <file>', 'log in for this run with a cookies.txt or a JSON export').conflicts('queue')
}

export async function lendCookies(logins: Logins, file: string | undefined): Promise<void> {
  if (file !== undefined) logins.lend(await (await import('../fetch/cookie-file.ts')).readCookieFile(file))
}
