import { EventEmitter, once } from 'node:events'
import type { Tab } from './tab.ts'

export interface ScreencastFrame {
  number: number
  jpeg: Uint8Array
}

/** Keeps a tab's latest picture. The window asks for each in turn, so a slow connection skips some and never lags. */
export class Screencast {
  private readonly frames = new EventEmitter().setMaxListeners(0)
  private latest = { number: 0, data: '' }

  watch(tab: Tab): void {
    tab.on('Page.screencastFrame', ({ data, sessionId }) => {
      tab.send('Page.screencastFrameAck', { sessionId }).catch(() => {})
      this.latest = { number: this.latest.number + 1, data }
      this.frames.emit('frame')
    })
  }

  async frameAfter(number: number): Promise<ScreencastFrame> {
    while (this.latest.number <= number) await once(this.frames, 'frame')
    return { number: this.latest.number, jpeg: Buffer.from(this.latest.data, 'base64') }
  }
}
