import { UserError } from '../../engine/errors.ts'

export interface NumberRange {
  min?: number
  max?: number
  whole?: boolean
}

const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i
/** A thousand to some, and one to others. */
const TWO_READINGS = /^[+-]?[1-9]\d{0,2},\d{3}$/

/** The number that was typed, with a decimal point or comma. It is never rounded or brought into range. */
export function typedNumber(typed: string, { min = -Infinity, max = Infinity, whole }: NumberRange = {}): number {
  const text = typed.normalize('NFKC').trim().replace('−', '-')
  const value = DECIMAL.test(text) ? Number(text.replace(',', '.')) : Number.NaN
  if (whole && !/^[+-]?\d+$/.test(text)) throw new UserError('Type a whole number, in digits alone.')
  if (!Number.isFinite(value)) throw new UserError('Type a number.')
  if (TWO_READINGS.test(text)) throw new UserError(`Type ${text.replace(',', '')} or ${value}.`)
  if (value < min) throw new UserError(`The least is ${min}.`)
  if (value > max) throw new UserError(`The most is ${max}.`)
  return value
}
