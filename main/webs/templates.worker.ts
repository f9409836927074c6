import { UserError } from '../../engine/errors.ts'
import type { Answer, Question } from './in-worker.ts'
import { EDITS, JOBS } from './template-jobs.ts'

export default function answer({ name, args }: Question): Answer {
  try {
    const result = Reflect.apply({ ...EDITS, ...JOBS }[name], undefined, args)
    return { result, edited: name in EDITS ? args[0] : undefined }
  } catch (error) {
    // An error loses its class between threads.
    if (error instanceof UserError) return { refusal: error.message }
    throw error
  }
}
