import { readFile } from 'node:fs/promises'
import { UserError } from '../../engine/errors.ts'
import type { Scheme } from '../../engine/scheme/scheme.ts'
import { checkScheme } from '../../engine/scheme/scheme-file.ts'
import { decodeText } from '../sources/text.ts'

export async function readSchemeFile(file: string): Promise<Scheme> {
  const text = decodeText(await readFile(file))
  try {
    return checkScheme(JSON.parse(text), file)
  } catch (error) {
    throw error instanceof SyntaxError ? new UserError(`${file} is not valid JSON: ${error.message}`) : error
  }
}
