import { parentPort, workerData } from 'node:worker_threads'
import { messageOf, UserError } from '../../engine/errors.ts'
import type { Report } from '../../engine/training/progress.ts'
import type { Job, JobMessage } from './in-worker.ts'
import { evaluate, train } from './jobs.ts'

const job: Job = workerData
const send = (message: JobMessage): void => parentPort?.postMessage(message)
const report: Report = (done, doing) => send({ done, doing })

function noBrowser(): never {
  throw new UserError('Folders of gold files are read by the command line. Import them to use them here.')
}

try {
  send({
    result: await ('train' in job ? train(job.train, noBrowser, report) : evaluate(job.evaluate, noBrowser, report)),
  })
} catch (error) {
  if (!(error instanceof UserError)) throw error
  send({ refusal: messageOf(error) })
}
