import { randomUUID } from 'node:crypto'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { UserError } from '../../../engine/errors.ts'
import { loopbackOnly } from '../../fetch/loopback.ts'
import { packageRoot } from '../../paths.ts'
import { ONLY_LOOPBACK } from '../chromium/browser.ts'
import { START_SECONDS, startProgram } from '../program.ts'
import { failureOf, StartFailure } from '../start-failure.ts'
import { type News, ORDERS, type Step } from './news.ts'

export interface ElectronOptions {
  workspace?: string
  noSandbox?: boolean
  trial: boolean
  onStep?(step: Step): void
  /** Gets each line of its error output that is no news. */
  onOutput?(line: string): void
}

/** `unopened` is a window that the user closed before it had loaded; `locked`, a profile that is not to be had now. */
export type Outcome =
  | { kind: 'closed' | 'unopened' | 'handed-over' | 'stopped' }
  | { kind: 'failed' | 'locked' | 'crashed'; failure: StartFailure }

export interface RunningElectron {
  /** Rejects with a UserError if the workspace cannot be opened. */
  outcome: Promise<Outcome>
  /** Asks it to end, as closing its window does. */
  stop(): void
  kill(): void
}

/** What is late, by the last step that was taken. */
const AWAITED = {
  none: 'it did not run Pagewalk',
  loaded: 'its window did not load',
  called: 'its trial capture did not finish',
}

/** A crash so soon after it was ready still counts as a failure to start. */
const SETTLING_MILLISECONDS = 10_000

/** Runs the workbench in Electron, and ends it if it reports a failure or takes too long over a step of starting. */
export function superviseElectron(binary: string, options: ElectronOptions): RunningElectron {
  const args = [
    packageRoot,
    ...(options.noSandbox ? ['--no-sandbox'] : []),
    ...(loopbackOnly() ? [ONLY_LOOPBACK] : []),
    ...(options.workspace ? [resolve(options.workspace)] : []),
  ]
  const mark = randomUUID()
  // Terminals inside Electron apps may set this, which would turn ours into a plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env
  env[ORDERS] = JSON.stringify({ mark, trial: options.trial })
  const program = startProgram(binary, args, { env })

  let step: Step | 'none' = 'none'
  let readyAt = Infinity
  let timer: NodeJS.Timeout | undefined
  /** The first reason to end is the one that counts. */
  let verdict: Outcome | UserError | undefined

  // Once it is in use, its processes may include a browser in which the user has opened a link.
  const sweep = (): void => (step === 'ready' ? program.signal('SIGKILL') : program.kill())
  function end(reason: Outcome | UserError): void {
    verdict ??= reason
    sweep()
  }
  function awaitNextStep(): void {
    clearTimeout(timer)
    if (step === 'ready') return
    const failure = new StartFailure(binary, `${AWAITED[step]} in ${START_SECONDS} seconds`)
    timer = setTimeout(() => end({ kind: 'failed', failure }), START_SECONDS * 1000)
  }
  function hear(news: News): void {
    if ('reason' in news) {
      const clause = news.reason.replace(/^[A-Z](?=[a-z ])/, (first) => first.toLowerCase()).replace(/\.$/, '')
      const { kind } = news
      end(kind === 'refused' ? new UserError(news.reason) : { kind, failure: new StartFailure(binary, clause) })
    } else if (news.kind === 'closed' || news.kind === 'handed-over') {
      verdict ??= { kind: news.kind === 'closed' && step === 'loaded' ? 'unopened' : news.kind }
    } else {
      step = news.kind
      if (step === 'ready') readyAt = Date.now()
      awaitNextStep()
      options.onStep?.(step)
    }
  }

  createInterface({ input: program.errors }).on('line', (line) => {
    const [before, news] = line.split(mark)
    if (before || !news) options.onOutput?.(before)
    if (news) hear(JSON.parse(news))
  })
  awaitNextStep()

  const outcome = program.ended.then((ending): Outcome => {
    clearTimeout(timer)
    sweep()
    if (verdict instanceof UserError) throw verdict
    if (verdict) return verdict
    if (ending.signal === 'SIGTERM' || ending.signal === 'SIGINT') return { kind: 'stopped' }
    if (step === 'ready' && ending.status === 0) return { kind: 'closed' }
    const failure = failureOf(binary, { ...ending, lastWords: ending.lastWords.replace(RegExp(`${mark}.*`, 'g'), '') })
    return { kind: Date.now() - readyAt > SETTLING_MILLISECONDS ? 'crashed' : 'failed', failure }
  })

  return {
    outcome,
    stop() {
      verdict ??= { kind: 'stopped' }
      // Before its first call, the window holds nothing to save.
      if (step === 'called' || step === 'ready') program.signal('SIGTERM')
      else program.kill()
    },
    kill() {
      verdict ??= { kind: 'stopped' }
      program.kill()
    },
  }
}
