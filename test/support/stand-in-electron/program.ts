// Stands in for Electron's binary: it runs the built app with `electron.ts` as its `electron`. FAULT says what goes wrong.
import { spawn } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { register } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { becomeReady, fault, note } from './electron.ts'

const helper = spawn('sleep', ['600'], { stdio: 'ignore' })
process.on('exit', () => helper.kill())
note(
  `process ${process.pid}`,
  `process ${helper.pid}`,
  `trial ${JSON.parse(process.env.PAGEWALK_LAUNCHER ?? '{}').trial}`,
)

if (fault === 'sandbox') {
  console.error(
    '[1:1:FATAL:setuid_sandbox_host.cc:166] The SUID sandbox helper binary was found, but is not configured.',
  )
  process.kill(process.pid, 'SIGKILL')
}
if (fault === 'silent-exit') process.exit(0)
if (fault !== 'hang') {
  const hook = `export function resolve(name, context, next) {
    if (name === 'env-paths' && ${fault === 'missing-module'}) throw new Error('Cannot find package env-paths')
    return next(name === 'electron' ? ${JSON.stringify(new URL('electron.ts', import.meta.url))} : name, context)
  }`
  register(`data:text/javascript,${encodeURIComponent(hook)}`)
  process.defaultApp = true
  process.argv.splice(1, 1)
  const { main } = JSON.parse(readFileSync(join(process.argv[1], 'package.json'), 'utf8'))
  // Electron prints a throw, and stays.
  await import(pathToFileURL(join(process.argv[1], main)).href).catch(console.error)
  becomeReady()
}
