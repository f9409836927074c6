import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { Workspace } from '../../../main/workspace/workspace.ts'
import { addStory, labelTag, openAs, scratchFolder, spellLabels } from '../../support/workspaces.ts'

const posix = process.platform !== 'win32'
const LABELLING = [process.execPath, '--import', 'tsx', fileURLToPath(new URL('labelling-process.ts', import.meta.url))]

async function started() {
  const workspace = await openAs(join(scratchFolder(), 'study'), 'labeller-a')
  const id = await addStory(workspace)
  await labelTag(workspace, id, 'nav', 'navigation')
  const { folder } = workspace
  return { workspace, id, folder, log: join(folder, 'labels', readdirSync(join(folder, 'labels'))[0]) }
}

async function run([command, ...args], killAfter = Infinity) {
  const child = spawn(command, args, { env: { ...process.env, TSX_DISABLE_CACHE: '1' } })
  let [output, message] = ['', '']
  child.stdout.on('data', (chunk) => {
    output += chunk
    if (output.split('\n').length > killAfter) child.kill('SIGKILL')
  })
  child.stderr.on('data', (chunk) => {
    message += chunk
  })
  await once(child, 'close')
  return { saved: output.split('\n').slice(0, -1), message }
}

async function expectSaved(folder, ids) {
  const { history } = await Workspace.open(folder)
  expect(ids.length).toBeGreaterThan(0)
  expect(ids.filter((id) => !history.edit(id))).toEqual([])
}

it('keeps every saved edit of processes that share a log and are killed at work', async () => {
  const { workspace, id, folder } = await started()
  const runs = await Promise.all([5, 40, 90].map((edits) => run([...LABELLING, folder, 'Infinity'], edits)))
  for (const { saved } of runs) await expectSaved(folder, saved)
  await labelTag(workspace, id, 'form', 'form')
  expect(await spellLabels(await Workspace.open(folder), id)).toBe('ccccccf')
})

it('shows each of two windows what the other did', async () => {
  const { workspace, id, folder } = await started()
  const second = await Workspace.open(folder)
  const changed = []
  workspace.onChange((pages) => changed.push(...pages))
  await labelTag(second, id, 'main', 'content')
  const added = await addStory(second, 'Buses')
  await labelTag(workspace, id, 'h1', 'related')
  await second.refresh()
  expect([await spellLabels(workspace, id), await spellLabels(second, id)]).toEqual(['nnrccc.', 'nnrccc.'])
  expect(changed).toContain(added)
})

it('survives a line torn at any byte: the edit is whole or absent, and the next is kept', async () => {
  const { workspace, id, folder, log } = await started()
  const before = readFileSync(log)
  await labelTag(workspace, id, 'main', 'content')
  const line = readFileSync(log).subarray(before.length)
  const property = fc.asyncProperty(fc.integer({ min: 1, max: line.length - 1 }), async (kept) => {
    writeFileSync(log, Buffer.concat([before, line.subarray(0, kept)]))
    await labelTag(await Workspace.open(folder), id, 'form', 'form')
    const reopened = await Workspace.open(folder)
    const whole = kept === line.length - 1
    expect(await spellLabels(reopened, id)).toBe(whole ? 'nnccccf' : 'nn....f')
    expect(reopened.damage).toEqual(
      whole ? [] : [{ file: log, lines: [2], cause: expect.stringContaining('half-written') }],
    )
  })
  await fc.assert(property, { seed: 1, numRuns: 15, examples: [[1], [line.length - 1]] })
})

it('reads a line once its writer has finished it', async () => {
  const { workspace, id, log } = await started()
  const line = readFileSync(log, 'utf8').replace('"id":"', '"id":"z').replaceAll('navigation', 'related')
  appendFileSync(log, line.slice(0, 50))
  await workspace.refresh()
  appendFileSync(log, line.slice(50))
  await workspace.refresh()
  expect([await spellLabels(workspace, id), workspace.damage]).toEqual(['rr.....', []])
})

it('reads a log as an editor or a script saves it, and names what is wrong with a line', async () => {
  const { id, folder, log } = await started()
  const edit = JSON.parse(readFileSync(log))
  const earlier = JSON.stringify({ ...edit, id: 'earlier', time: '2020-01-01 12:00:00+05:30' })
  const lines = [
    JSON.stringify(edit),
    '',
    earlier.replaceAll('navigation', 'form'),
    earlier.replaceAll('navigation', ''),
  ]
  writeFileSync(log, `\ufeff${lines.join('\r\n')}`)
  const workspace = await Workspace.open(folder)
  expect(workspace.history.edit('earlier').time).toBe('2020-01-01T06:30:00.000Z')
  expect(await spellLabels(workspace, id)).toBe('nn.....')
  expect(workspace.damage).toMatchObject([{ lines: [4], cause: expect.stringContaining('events.0.category') }])
})

it('goes by a changed line’s events, and not by its outline', async () => {
  const { workspace, id, folder, log } = await started()
  const other = await addStory(workspace, 'Buses')
  expect(workspace.history.edits[0].outline).toEqual({ page: id, undoable: true, categories: ['navigation'] })
  writeFileSync(log, readFileSync(log, 'utf8').replace(`"label","page":"${id}"`, `"label","page":"${other}"`))
  const reopened = await Workspace.open(folder)
  expect([await spellLabels(reopened, id), await spellLabels(reopened, other)]).toEqual(['.......', 'nn.....'])
})

it('passes over any rubbish in a log', async () => {
  const { id, folder, log } = await started()
  const line = readFileSync(log)
  const rubbish = fc.oneof(fc.uint8Array(), fc.json().map(Buffer.from))
  const property = fc.asyncProperty(rubbish, async (bytes) => {
    writeFileSync(log, Buffer.concat([bytes, Buffer.from('\n'), line, bytes]))
    expect(await spellLabels(await Workspace.open(folder), id)).toBe('nn.....')
  })
  await fc.assert(property, { seed: 2, numRuns: 40 })
})

it.runIf(existsSync('/dev/full'))('says that the disk is full, and saves again once it is not', async () => {
  const { workspace, id, log } = await started()
  renameSync(log, `${log}.earlier.jsonl`)
  symlinkSync('/dev/full', log)
  await expect(labelTag(workspace, id, 'main', 'content')).rejects.toThrow('the disk is full')
  expect(await spellLabels(workspace, id)).toBe('nn.....')
  renameSync(`${log}.earlier.jsonl`, log)
  await labelTag(workspace, id, 'main', 'content')
  expect(await spellLabels(workspace, id)).toBe('nncccc.')
})

it.runIf(posix)('does not call an edit saved when room runs out in the middle of it', async () => {
  const { folder } = await started()
  const { saved, message } = await run(['sh', '-c', 'ulimit -f 40; exec "$@"', 'sh', ...LABELLING, folder, '999'])
  expect(message).toMatch(/^UserError: Could not save/)
  await expectSaved(folder, saved)
  expect((await Workspace.open(folder)).history.edits).toHaveLength(saved.length + 1)
})

it.runIf(posix)('opens a read-only folder, and says why it cannot save', async () => {
  const { folder } = await started()
  execFileSync('chmod', ['-R', 'a+rX,a-w', dirname(folder)])
  const { saved, message } = await run([...LABELLING, folder, '1', 'as nobody'])
  execFileSync('chmod', ['-R', 'u+w', dirname(folder)])
  expect([saved, message]).toEqual([
    [],
    expect.stringMatching(/^UserError: Could not save .*labels: the folder is read-only/),
  ])
})

it('neither opens nor writes to a workspace of a newer version', async () => {
  const { workspace, id, folder, log } = await started()
  const before = readFileSync(log)
  writeFileSync(join(folder, 'workspace.json'), '{"format":"pagewalk-workspace","version":3}')
  await expect(Workspace.open(folder, { create: true })).rejects.toThrow('newer version of Pagewalk')
  await expect(labelTag(workspace, id, 'main', 'content')).rejects.toThrow('newer version of Pagewalk')
  expect(readFileSync(log)).toEqual(before)
})
