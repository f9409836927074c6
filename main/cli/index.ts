#!/usr/bin/env node
import { Command } from 'commander'
import { UserError } from '../../engine/errors.ts'
import manifest from '../../package.json' with { type: 'json' }
import { isSystemError, savingError } from '../system-error.ts'
import { printable } from '../terminal.ts'

type Register = (program: Command) => void

const commands = import.meta.glob<Register>('./commands/*.ts', { import: 'register' })

const program = new Command('pagewalk').description(manifest.description).version(manifest.version).showHelpAfterError()

// Loading only the command that was named keeps start-up short.
const named = commands[`./commands/${process.argv[2] ?? 'open'}.ts`]
for (const load of named ? [named] : Object.values(commands)) (await load())(program)

function report(error: unknown): void {
  const expected = error instanceof UserError || isSystemError(error)
  console.error(expected ? printable(`pagewalk: ${error.message}`) : error)
  process.exitCode = 1
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop early, which is no fault.
  if (error.code !== 'EPIPE') report(savingError('standard output', error))
  process.exit()
})

await program.parseAsync().catch(report)
