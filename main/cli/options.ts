import { type Command, InvalidArgumentError, Option } from 'commander'
import { DEVICES } from '../../engine/handheld/devices.ts'
import type { Ranker } from '../../engine/methods/rank.ts'
import { DEFAULT_METHOD, METHODS, type Method } from '../../engine/methods/rank.ts'
import { ownNamesOf } from '../../engine/model/model.ts'
import { PAGE_LIMITS } from '../../engine/page/limits.ts'
import { loadRanker } from '../ranking/ranker.ts'
import { loadSettings } from '../settings/load.ts'
import { cookiesOption } from './cookies.ts'

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.')
  return Number(text)
}

export interface PageOptions {
  url?: string
  encoding?: string
  cookies?: string
  timeout?: number
  /** False with `--no-sandbox`. */
  sandbox: boolean
}

export function encodingOption(): Option {
  return new Option('--encoding <name>', 'the encoding of saved pages that declare none and are not UTF-8, such as gbk')
}

function seconds(text: string): number {
  if (!/^\d{1,4}(\.\d+)?$/.test(text)) throw new InvalidArgumentError('It must be a number of seconds, such as 0.5.')
  return Number(text)
}

export function delayOption(note = ''): Option {
  return new Option('--delay <seconds>', `the rest between two visits to one host${note}`).argParser(seconds)
}

const MAX_TIMEOUT = 3600

export function timeoutOption(): Option {
  const description = `how long a page may take to load (default: ${PAGE_LIMITS.seconds})`
  return new Option('--timeout <seconds>', description).argParser((text) => {
    if (Number(text) >= 0.1 && Number(text) <= MAX_TIMEOUT) return Number(text)
    throw new InvalidArgumentError(`It must be a number of seconds, from 0.1 to ${MAX_TIMEOUT}.`)
  })
}

export function deviceOption(): Option {
  const ids = DEVICES.map(({ id }) => id).join(', ')
  return new Option('--device <id>', `capture at the viewport and user agent of ${ids}, or a device of your own`)
}

/** The options of every command that reads pages. */
export function withPageOptions(command: Command): Command {
  return command
    .option('--url <address>', 'the address of a saved page that does not carry one')
    .addOption(encodingOption())
    .addOption(cookiesOption())
    .addOption(timeoutOption().conflicts('queue'))
    .option('--no-sandbox', "visit the open web even without Chromium's sandbox, as is needed for root")
}

export function columnsOption(): Option {
  return new Option('--columns <file>', 'your own features and edges for the model, as JSON Lines or a table')
}

export interface RankerOptions {
  method: Method
  model?: string
  settings?: string
}

/** The options of every command that ranks. */
export function withRankerOptions(command: Command): Command {
  return command
    .addOption(new Option('--method <method>', 'how to rank').choices(METHODS).default(DEFAULT_METHOD))
    .option('--model <file>', 'a model from `pagewalk train`, instead of the shipped one')
    .option('--settings <name|file>', 'rank settings: a name saved on the Graphs screen, or a JSON file')
}

export async function rankerOf({ method, model, settings }: RankerOptions): Promise<Ranker> {
  const ranker = await loadRanker({ method, model })
  return settings === undefined
    ? ranker
    : { ...ranker, settings: await loadSettings(settings, ownNamesOf(ranker.model).terms) }
}
