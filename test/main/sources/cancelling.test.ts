import { setTimeout as sleep } from 'node:timers/promises'
import { expect, it } from 'vitest'
import { peekFile } from '../../../main/sources/input-file.ts'
import { unpack } from '../../../main/sources/unpack.ts'
import { gzipEach, warcResponse, writeUnder } from '../../support/archives.ts'
import { scratchFolder } from '../../support/workspaces.ts'

it('fails only the reader of a file that is opened after a cancel', async () => {
  const archive = writeUnder(
    scratchFolder(),
    'a.warc.gz',
    gzipEach([warcResponse('https://a.example/', 'text/html', '<p>Text')]),
  )
  const file = await peekFile(archive, AbortSignal.abort())
  const readers = [file.open(), file.openAt(1), file.range(1, 9), unpack(file)]
  // A stream that failed now would have no listener, which fails the whole run of tests.
  await sleep(50)
  for (const chunks of readers)
    await expect(chunks[Symbol.asyncIterator]().next()).rejects.toMatchObject({ name: 'AbortError' })
})
