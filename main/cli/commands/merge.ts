import type { Command } from 'commander'
import { printable, printLine } from '../../terminal.ts'
import { mergeWorkspace } from '../../workspace/merge.ts'
import { Workspace } from '../../workspace/workspace.ts'

interface Options {
  into: string
  withoutRemoved?: boolean
  json?: boolean
}

export function register(program: Command): void {
  program
    .command('merge')
    .description('add the pages, labels and models of other workspaces to one, keeping every author and time')
    .argument('<workspace...>', 'the folders to merge from; they are only read')
    .requiredOption('--into <folder>', 'the workspace to merge into; made if there is none')
    .option('--without-removed', 'leave removed pages behind, with their files and labels')
    .option('--json', 'print a line of JSON for each workspace')
    .action(async (sources: string[], { into, withoutRemoved, json }: Options) => {
      // A mistyped source must not leave a new, empty workspace behind.
      const others = await Promise.all(sources.map((source) => Workspace.open(source)))
      const workspace = await Workspace.open(into, { create: true })
      for (const [index, other] of others.entries()) {
        const source = sources[index]
        const report = await mergeWorkspace(workspace, other, { withoutRemoved })
        await printLine(json ? JSON.stringify({ source, ...report }) : printable(`${source}: ${report.summary}`))
        for (const problem of report.problems) console.error(`pagewalk: ${printable(problem)}`)
        if (report.problems.length) process.exitCode = 1
      }
    })
}
