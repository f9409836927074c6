import type { NativeView } from '../browser/live-view.ts'
import type { Browser } from '../browser/tab.ts'

export interface PickOptions {
  title: string
  /** What may be picked; files unless it says otherwise. */
  kind?: 'files' | 'folder'
  multiple?: boolean
  /** Without the dot. Any file may be picked if this is left out. */
  extensions?: string[]
}

export interface SaveOptions {
  title: string
  /** The name to suggest. */
  name: string
  /** Without the dot. It is added to a name that lacks it, before the question whether to replace a file. */
  extension?: string
}

/** The system's own file dialogs. */
export interface Dialogs {
  pick(options: PickOptions): Promise<string[]>
  pickSavePath(options: SaveOptions): Promise<string | undefined>
}

/** All that differs between Electron and an installed Chromium, as far as the services can tell. */
export interface Host {
  browser: Browser
  /** Without them, the window shows dialogs of its own. */
  dialogs?: Dialogs
  /** Without it, the window shows the live page by screencast. */
  nativeView?: NativeView
}
