import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig, type UserConfig } from 'electron-vite'

const workers = readdirSync('main', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => [basename(file, '.ts'), join('main', file)])

/** The notices of the packages that a bundle holds. */
const license = { fileName: 'licences.md' }

/** Every launch needs these, and Node takes far longer to find and link their many files than to run them. */
const bundled = ['zod', 'tldts', 'parse5', 'entities', 'tough-cookie', 'encoding-sniffer', 'mime', 'whatwg-mimetype']

const main: UserConfig['main'] = {
  build: {
    target: 'node20',
    externalizeDeps: { exclude: bundled },
    license,
    rollupOptions: {
      preserveEntrySignatures: 'exports-only',
      input: {
        cli: 'main/cli/index.ts',
        engine: 'engine/index.ts',
        node: 'main/index.ts',
        electron: 'main/hosts/electron/index.ts',
        ...Object.fromEntries(workers),
      },
    },
  },
}

// A sandboxed preload script cannot be a module.
const preload: UserConfig['preload'] = {
  build: {
    rollupOptions: { input: 'main/hosts/electron/preload.ts', output: { format: 'cjs', entryFileNames: '[name].cjs' } },
  },
}

const renderer: UserConfig['renderer'] = {
  root: 'renderer',
  plugins: [react()],
  // Monaco is one large chunk, which loads only when an editor opens.
  build: {
    chunkSizeWarningLimit: 5000,
    minify: true,
    license,
    reportCompressedSize: false,
    rollupOptions: {
      input: 'renderer/index.html',
      // All that the first screen needs comes in one request, not in sixty.
      output: { codeSplitting: { groups: [{ name: 'window', tags: ['$initial'] }] } },
    },
  },
}

// `npm run build:cli` leaves the window out, which takes most of a build's time.
export default defineConfig(({ mode }) => (mode === 'cli' ? { main } : { main, preload, renderer }))
