import { pathToFileURL } from 'node:url'
import { Tinypool } from 'tinypool'
import { UserError } from '../../engine/errors.ts'
import type { Recorded } from '../../engine/webs/record/visit.ts'
import { workerFile } from '../paths.ts'
import type { EDITS, JOBS } from './template-jobs.ts'

type Edits = typeof EDITS
type Jobs = typeof JOBS

export interface Question {
  name: keyof Edits | keyof Jobs
  args: unknown[]
}

export type Answer = { result: unknown; edited?: unknown } | { refusal: string }

let pool: Tinypool | undefined

async function ask(question: Question): Promise<{ result: unknown; edited?: unknown }> {
  // One lasting thread, since it holds the recorders. While idle it does not keep the process alive.
  pool ??= new Tinypool({ filename: pathToFileURL(workerFile('templates')).href, minThreads: 1, maxThreads: 1 })
  const answer: Answer = await pool.run(question)
  if ('refusal' in answer) throw new UserError(answer.refusal)
  return answer
}

/** Does slow work on pages and templates off main's thread. */
export async function inWorker<Name extends keyof Jobs>(
  name: Name,
  ...args: Parameters<Jobs[Name]>
): Promise<ReturnType<Jobs[Name]>> {
  return (await ask({ name, args })).result as ReturnType<Jobs[Name]>
}

/** The same for work that alters the records, as an edit for `WebStore.change`. */
export function editInWorker<Name extends keyof Edits>(
  name: Name,
  ...args: Parameters<Edits[Name]> extends [Recorded, ...infer Rest] ? Rest : never
): (records: Recorded) => Promise<ReturnType<Edits[Name]>> {
  return async (records) => {
    const { result, edited } = await ask({ name, args: [{ web: records.web, visits: records.visits }, ...args] })
    Object.assign(records, edited)
    return result as ReturnType<Edits[Name]>
  }
}
