import { hookOf } from '../store/hook.ts'
import { Shell } from './shell.ts'

export type { ScreenName } from './shell.ts'

export const shell = new Shell()
export const useShell = hookOf(shell.state)
export const { show, select } = shell
