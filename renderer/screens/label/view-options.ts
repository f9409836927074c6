import { create } from 'zustand'
import type { Verdict } from '../../../engine/assist/sheet.ts'
import { type Category, NONE } from '../../../engine/scheme/categories.ts'

type SideTab = 'blocks' | 'regions' | 'source' | 'guide'

interface ViewOptions {
  overlay: boolean
  /** The categories that the legend has turned off. */
  off: Category[]
  tab: SideTab
  finding?: boolean
  dialog?: 'flag' | 'site' | 'category'
  /** The nodes of the row under the pointer in the side pane. */
  pointedAt?: readonly number[]
}

export const useViewOptions = create<ViewOptions>(() => ({ overlay: true, off: [], tab: 'blocks' }))

export function toggleCategory(category: Category): void {
  useViewOptions.setState(({ off }) => ({
    off: off.includes(category) ? off.filter((each) => each !== category) : [...off, category],
  }))
}

export function isShown({ hidden, category }: Verdict, off = useViewOptions.getState().off): boolean {
  return !hidden && !(category && off.includes(category))
}

/** Under a sparse scheme, only such blocks are drawn and listed. */
export const hasCategory = ({ category }: Verdict): boolean => category !== undefined && category !== NONE

export const closeDialog = (): void => useViewOptions.setState({ dialog: undefined })
