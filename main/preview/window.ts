import type { Capturer } from '../browser/capturer.ts'
import type { Browser } from '../browser/tab.ts'
import type { Workspace } from '../workspace/workspace.ts'

/** What previews need of the running workbench. */
export interface WindowContext {
  /** The user may open another at any time, so ask again rather than keep it. */
  readonly workspace: Workspace
  browser(): Browser
  capturer(): Capturer
  onClose(close: () => unknown): void
}
