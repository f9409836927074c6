import type { Command } from 'commander'
import manifest from '../../../package.json' with { type: 'json' }
import type { Check, Diagnosis } from '../../hosts/doctor.ts'
import { printable } from '../../terminal.ts'

const SYSTEM = {
  version: manifest.version,
  node: process.versions.node,
  platform: `${process.platform} ${process.arch}`,
}
const INDENT = ' '.repeat(26)

function printCheck({ name, status, detail, advice }: Check): void {
  const word = status === 'failed' ? 'FAILED' : status
  console.log(printable(`${word.padEnd(9)}${name.padEnd(17)}${detail}${advice ? `\n${INDENT}→ ${advice}` : ''}`))
}

function summaryOf({ ok, opensIn, canCapture }: Diagnosis): string {
  const workbench = {
    electron: 'The workbench opens in Electron.',
    chromium: 'The workbench opens in a Chromium window.',
    address: 'The workbench opens no window here, but prints an address for your browser.',
    nowhere: 'The workbench cannot open.',
  }[opensIn]
  const verdict = ok ? 'Pagewalk works here.' : 'Pagewalk needs your help: see the arrows above.'
  return `${verdict}\n${workbench} Commands ${canCapture ? 'can' : 'cannot'} capture pages.`
}

export function register(program: Command): void {
  program
    .command('doctor')
    .description('try each browser and window, a capture and a screenshot, and say what works and what to do')
    .option('--json', 'print one JSON object')
    .option('--no-sandbox', "try them without Chromium's sandbox")
    .action(async ({ json, sandbox }: { json?: boolean; sandbox: boolean }) => {
      const { diagnose } = await import('../../hosts/doctor.ts')
      if (!json) console.log(`Pagewalk ${SYSTEM.version}, Node ${SYSTEM.node}, ${SYSTEM.platform}\n`)
      const diagnosis = await diagnose({ noSandbox: !sandbox }, json ? () => {} : printCheck)
      console.log(json ? JSON.stringify({ ...SYSTEM, ...diagnosis }) : `\n${summaryOf(diagnosis)}`)
      if (!diagnosis.ok) process.exitCode = 1
    })
}
