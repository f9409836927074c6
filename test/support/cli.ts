import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { packageRoot } from '../../main/paths.ts'

/** Starts the built command, which ends with the test at the latest. `output` grows as it prints. */
export function startCli(args, { nodeFlags = [], cwd = undefined, env = {} } = {}) {
  const child = spawn(process.execPath, [...nodeFlags, join(packageRoot, 'out', 'main', 'cli.js'), ...args], {
    cwd,
    env: { ...process.env, ...env },
  })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }))
  const kill = (signal: NodeJS.Signals = 'SIGKILL') => {
    child.kill(signal)
    return ended
  }
  onTestFinished(() => kill())
  return { output, ended, kill, pid: child.pid }
}

export const runCli = (...args) => startCli(args).ended

export const runCliIn = (cwd, ...args) => startCli(args, { cwd }).ended

export const jsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
