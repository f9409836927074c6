import { expect, test, vi } from 'vitest'
import { writeUnder } from '../../support/archives.ts'
import { startCli } from '../../support/cli.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const STRAYS = `process.on('SIGUSR2', () => {
  Promise.reject(new Error('A stray rejection'))
  throw new Error('A stray exception')
})`

test.skipIf(process.platform === 'win32').each(['serve', 'open'])('%s outlives a stray error', async (command) => {
  const folder = scratchFolder()
  const args = command === 'open' ? [`${folder}/workspace`, '--no-window'] : []
  const nodeFlags = ['--require', writeUnder(folder, 'strays.cjs', STRAYS)]
  const { output, pid, kill } = startCli([command, ...args, '--port', '0'], { nodeFlags })
  await vi.waitFor(() => expect(output.stdout).toMatch(/^http.*\n/), 60_000)
  process.kill(pid, 'SIGUSR2')
  await vi.waitFor(() => expect(output.stderr).toMatch(/stray exception.*stray rejection/s), 60_000)
  expect((await fetch(output.stdout.trim())).status).toBe(200)
  expect((await kill('SIGTERM')).status).toBe(0)
})
