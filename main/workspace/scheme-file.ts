import { readFile } from 'node:fs/promises'
import type { Scheme } from '../../engine/scheme/scheme.ts'
import { checkScheme } from '../../engine/scheme/scheme-file.ts'
import { decodeJson } from '../decoding.ts'

export async function readSchemeFile(file: string): Promise<Scheme> {
  return checkScheme(decodeJson(await readFile(file), file), file)
}
