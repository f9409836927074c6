import { closeDropDown, type DropDown, openDropDown } from '../../browser/in-page/drop-down.ts'
import type { LiveState } from '../../browser/live-state.ts'
import type { Bounds } from '../../browser/live-view.ts'
import type { ScreencastFrame } from '../../browser/screencast.ts'
import type { Params } from '../../browser/tab.ts'
import { FrameWorld } from '../../browser/world.ts'
import type { App } from '../app.ts'
import { liveView } from '../live-view.ts'

export interface Captured {
  pageId: string
  title: string
  /** The workspace had this page already. */
  duplicate: boolean
  /** What the copy lacks. */
  notes: string[]
}

export type MouseInput = Params<'Input.dispatchMouseEvent'>
export type KeyInput = Params<'Input.dispatchKeyEvent'>

function cursorAt(x: number, y: number): string {
  const element = document.elementFromPoint(x, y)
  // A keyword alone, since the window must not load a picture that a page names.
  return element ? (getComputedStyle(element).cursor.split(' ').at(-1) as string) : 'auto'
}

export function createService(app: App) {
  const view = liveView(app)

  /** Input that arrives between two pages, or while a dialog holds the page up, is simply lost. */
  async function quietly<T>(work: Promise<T> | undefined): Promise<T | undefined> {
    return work?.catch(() => undefined)
  }

  function inPage<Args extends unknown[], T>(
    script: (...args: Args) => T,
    ...args: Args
  ): Promise<Awaited<T> | undefined> {
    return quietly(view.tab && FrameWorld.open(view.tab).then((world) => world.call(script, ...args)))
  }

  return {
    state: (): LiveState => view.state,
    go: (address: string): Promise<void> => view.go(address),
    step: (steps: -1 | 1): Promise<void> => view.step(steps),
    reload: (): Promise<void> => view.reload(),
    stop: async (): Promise<void> => view.tab?.send('Page.stopLoading'),
    place: (bounds: Bounds | undefined, window?: string): Promise<void> => quietly(view.place(bounds, window)),
    frameAfter: (number: number): Promise<ScreencastFrame> => view.screencast.frameAfter(number),

    mouse: (input: MouseInput): Promise<void> => quietly(view.idleTab?.send('Input.dispatchMouseEvent', input)),
    key: (input: KeyInput): Promise<void> => quietly(view.idleTab?.send('Input.dispatchKeyEvent', input)),
    insertText: (text: string): Promise<void> => quietly(view.idleTab?.send('Input.insertText', { text })),

    cursorAt: (x: number, y: number): Promise<string | undefined> => inPage(cursorAt, x, y),
    selectedText: (): Promise<string | undefined> => inPage(() => String(getSelection())),
    openDropDown: (): Promise<DropDown | undefined> => inPage(openDropDown),
    closeDropDown: (choice: number | null): Promise<void> => inPage(closeDropDown, choice),

    answerDialog: (accept: boolean, promptText?: string): Promise<void> =>
      quietly(view.tab?.send('Page.handleJavaScriptDialog', { accept, promptText })),

    capture: (): Promise<Captured> =>
      app.tasks.run('capture', 'Capturing the page', async ({ signal }) => {
        const snapshot = await view.snapshot()
        signal.throwIfAborted()
        const { record, duplicate } = await app.workspace.addPage(snapshot, { source: snapshot.page.url })
        return { pageId: record.id, title: record.title || record.url, duplicate, notes: snapshot.notes ?? [] }
      }),
  }
}
