import { Worker } from 'node:worker_threads'
import { UserError } from '../../engine/errors.ts'
import type { Evaluation } from '../../engine/evaluation/cross-validate.ts'
import type { Report } from '../../engine/training/progress.ts'
import { workerFile } from '../paths.ts'
import type { EvaluateRequest, Trained, TrainRequest } from './jobs.ts'

export type Job = { train: TrainRequest } | { evaluate: EvaluateRequest }

export type JobMessage<Result = unknown> = { done: number; doing: string } | { result: Result } | { refusal: string }

interface Control {
  /** Stops the job at once. A model file is written whole or not at all. */
  signal: AbortSignal
  report: Report
}

async function run<Result>(job: Job, { signal, report }: Control): Promise<Result> {
  signal.throwIfAborted()
  const worker = new Worker(workerFile('training'), { workerData: job })
  const finished = new AbortController()
  try {
    return await new Promise<Result>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason), { signal: finished.signal })
      worker.on('error', reject)
      worker.on('message', (message: JobMessage<Result>) => {
        if ('result' in message) resolve(message.result)
        else if ('refusal' in message) reject(new UserError(message.refusal))
        else if (!signal.aborted) report(message.done, message.doing)
      })
    })
  } finally {
    finished.abort()
    await worker.terminate()
  }
}

export const trainInWorker = (request: TrainRequest, control: Control): Promise<Trained> =>
  run({ train: request }, control)

export const evaluateInWorker = (request: EvaluateRequest, control: Control): Promise<Evaluation> =>
  run({ evaluate: request }, control)
