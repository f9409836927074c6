import { PAPER_SCHEME } from '../../engine/scheme/paper-scheme.ts'
import type { Scheme } from '../../engine/scheme/scheme.ts'
import { useWorkspace } from './workspace.ts'

/** The open workspace's categories. */
export const useScheme = (): Scheme => useWorkspace(({ info }) => info?.scheme ?? PAPER_SCHEME)

export const currentScheme = (): Scheme => useWorkspace.getState().info?.scheme ?? PAPER_SCHEME
