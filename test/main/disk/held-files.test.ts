import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test, vi } from 'vitest'
import { writeDurably } from '../../../main/disk/durable.ts'
import { removeFile, removeFolder } from '../../../main/disk/retrying.ts'
import { writeWhole } from '../../../main/disk/whole.ts'
import { scratchFolder } from '../../support/workspaces.ts'

// As under a virus scanner on Windows: so many calls fail. Each failure takes three seconds by the clock.
const refusals = vi.hoisted(() => ({ rename: 0, rm: 0 }))
vi.mock('node:fs/promises', async (original) => {
  const fs = await original()
  const held =
    (syscall) =>
    async (...args) => {
      if (refusals[syscall]-- <= 0) return fs[syscall](...args)
      vi.setSystemTime(Date.now() + 3000)
      throw Object.assign(new Error('EPERM: operation not permitted'), { code: 'EPERM', syscall })
    }
  return { ...fs, rename: held('rename'), rm: held('rm') }
})

let folder
beforeEach(() => {
  folder = scratchFolder()
  Object.assign(refusals, { rename: 0, rm: 0 })
  return () => vi.useRealTimers()
})

test('a file that is held for a moment is replaced, and removed', async () => {
  const file = join(folder, 'inner', 'a.json')
  await writeDurably(file, 'old')
  refusals.rename = 2
  await writeDurably(file, 'new')
  expect([readFileSync(file, 'utf8'), readdirSync(join(folder, 'inner'))]).toEqual(['new', ['a.json']])
  refusals.rm = 2
  await removeFile(file)
  expect(existsSync(file)).toBe(false)
  refusals.rm = 2
  await removeFolder(join(folder, 'inner'))
  expect(readdirSync(folder)).toEqual([])
})

test.each([
  ['file', (out) => writeWhole(out, 'file', async (path) => writeFileSync(path, 'done')), ''],
  ['folder', (out) => writeWhole(out, 'folder', async (path) => writeFileSync(join(path, 'a'), 'done')), 'a'],
  ['result', (out) => writeDurably(out, 'done', { keep: true }), ''],
])('a finished %s that cannot take its name is kept, and the message says where', async (_, write, inside) => {
  refusals.rename = Infinity
  const { message } = await write(join(folder, 'export')).catch((error) => error)
  const [, kept] = /may have it open\. The finished work is in (.*)\.$/.exec(message)
  expect(readFileSync(join(kept, inside), 'utf8')).toBe('done')
})

test('a file of our own that stays held is left as it was, and its folder is not blamed', async () => {
  writeFileSync(join(folder, 'a.json'), 'old')
  refusals.rename = Infinity
  await expect(writeDurably(join(folder, 'a.json'), 'new')).rejects.toThrow(/a\.json\. Another program.* open\.$/)
  expect([readFileSync(join(folder, 'a.json'), 'utf8'), readdirSync(folder)]).toEqual(['old', ['a.json']])
})

test('an export is kept if its empty folder was filled meanwhile, but not if it failed', async () => {
  const out = join(folder, 'export')
  mkdirSync(out)
  await expect(writeWhole(out, 'folder', () => Promise.reject(new Error('No pages')))).rejects.toThrow('No pages')
  expect(readdirSync(folder)).toEqual(['export'])
  await expect(writeWhole(out, 'folder', async () => writeFileSync(join(out, 'theirs'), ''))).rejects.toThrow('is in')
  expect([readdirSync(folder).length, readdirSync(out)]).toEqual([2, ['theirs']])
})
