import { UserError } from '../../errors.ts'
import { METHODS } from '../rank.ts'

/** Evaluations list `learned` without its walk under this name. */
export const WALK_OFF = 'walkOff'

/** The name under which outside predictions may stand beside the built-in methods. */
export function checkOutsideName(given: string): string {
  const name = given.trim().normalize()
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N} _.+()-]{0,59}$/u.test(name))
    throw new UserError(
      'Name the predictions with up to 60 letters, digits, spaces, dots and dashes, such as my-model.',
    )
  if ([...METHODS, WALK_OFF].some((taken) => taken.toLowerCase() === name.toLowerCase()))
    throw new UserError(`“${name}” is one of Pagewalk’s own methods. Give the predictions another name.`)
  return name
}
