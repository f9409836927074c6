import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { SingleBar } from 'cli-progress'
import { messageOf, UserError } from '../../engine/errors.ts'
import { electronBinary, electronPackage, electronVersion } from '../hosts/electron/binary.ts'
import { run } from './run.ts'

const megabytes = (bytes: number): number => Math.round(bytes / 1e6)

/** Puts the archive into the cache where Electron's installer looks, which itself is silent for half a minute. */
async function fetchArchive(folder: string): Promise<void> {
  const { downloadArtifact, initializeProxy } = await import('@electron/get')
  initializeProxy()
  const bar = new SingleBar({ format: '{bar} {value} of {total} MB', barsize: 30, noTTYOutput: true })
  await downloadArtifact({
    version: electronVersion(folder),
    artifactName: 'electron',
    checksums: JSON.parse(readFileSync(join(folder, 'checksums.json'), 'utf8')),
    cacheRoot: process.env.electron_config_cache,
    downloadOptions: {
      quiet: true,
      getProgressCallback: async ({ transferred, total }: { transferred: number; total: number | null }) => {
        if (!bar.isActive) bar.start(0, 0)
        bar.setTotal(megabytes(total ?? transferred))
        bar.update(megabytes(transferred))
      },
    },
  }).finally(() => bar.stop())
}

/** A failed `fetch` says why only in its innermost cause. */
const causeOf = (error: unknown): unknown =>
  error instanceof Error && error.cause instanceof Error ? causeOf(error.cause) : error

export async function downloadElectron(folder = electronPackage()): Promise<void> {
  if (!folder || electronBinary(folder)) return
  console.error('Downloading Electron…')
  await fetchArchive(folder).catch((error) => {
    throw new UserError(`Electron could not be downloaded: ${messageOf(causeOf(error)).replace(/\.?$/, '.')}`)
  })
  // It downloads after all if it wants another archive, as under Rosetta.
  if (!run(process.execPath, [join(folder, 'install.js')], { env: { ELECTRON_GET_USE_PROXY: '1' } }))
    throw new UserError('Electron could not be unpacked.')
}
