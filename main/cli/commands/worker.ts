import { once } from 'node:events'
import type { Command } from 'commander'
import { startWorker, type WorkerOptions } from '../../crawl/queue-worker.ts'
import { DEFAULT_JOBS, withCapturer } from '../each-page.ts'
import { positiveInteger, timeoutOption } from '../options.ts'

export function register(program: Command): void {
  program
    .command('worker')
    .description('work on the pages that `classify --queue` and `extract --queue` hand out, until stopped')
    .requiredOption('--queue <redis-address>', 'such as redis://localhost:6379')
    .option('--jobs <count>', 'pages to work on at once', positiveInteger, DEFAULT_JOBS)
    .option('--lease <seconds>', 'how long a page stays with a worker that has stopped answering', positiveInteger, 30)
    .addOption(timeoutOption())
    .option('--no-sandbox', "visit the open web even without Chromium's sandbox, as is needed for root")
    .action((options: WorkerOptions & { queue: string; sandbox: boolean }) =>
      withCapturer(options, async (capturer) => {
        const { broken, stop } = await startWorker(options.queue, capturer, options)
        console.error('Waiting for pages.')
        await Promise.race([once(process, 'SIGTERM'), broken]).finally(stop)
      }),
    )
}
