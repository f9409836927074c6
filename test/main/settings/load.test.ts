import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { loadSettings } from '../../../main/settings/load.ts'
import { rememberWorkspace } from '../../../main/workspace/preferences.ts'
import { openAs, scratchFolder } from '../../support/workspaces.ts'

function fileOf(contents) {
  const file = join(scratchFolder(), 'settings.json')
  writeFileSync(file, contents)
  return file
}

describe('--settings', () => {
  it.each(['utf8', 'utf16le'] as const)('reads a file in %s with a byte order mark', async (encoding) => {
    const file = fileOf(Buffer.from('\ufeff{\r\n"words": {"adWords": ["Publicité"]}}', encoding))
    expect((await loadSettings(file)).words.adWords).toEqual(['publicité'])
  })

  it.each([
    ['{"damping": 0,5}', /settings.json: It is not valid JSON/],
    ['{"damping": 5}', /settings.json: The setting damping/],
    ['{"learned": {"terms": {"same link": 0}}}', /"same link" is none of/],
    [' '.repeat(2 ** 21), /limit of 1 MB/],
  ])('names the file and its fault (%#)', async (text, message) => {
    await expect(loadSettings(fileOf(text))).rejects.toThrow(message)
  })

  it('finds the latest settings of a name in the last workspace, and lists the names if it cannot', async () => {
    const workspace = await openAs(join(scratchFolder(), 'workspace'), 'labeller-a')
    await expect(loadSettings('slow')).rejects.toThrow(/no workspace/)
    await rememberWorkspace(workspace.folder)
    for (const [name, settings] of [
      ['slow', { damping: 0.5 }],
      ['slow', { damping: 0.2 }],
      ['gone', {}],
      ['gone', null],
    ])
      await workspace.record([{ type: 'settings', name, settings }])
    expect((await loadSettings('slow')).damping).toBe(0.2)
    await expect(loadSettings('gone')).rejects.toThrow(/has only "slow"\./)
  })
})
