import { app, dialog } from 'electron'
import { messageOf } from '../../../engine/errors.ts'
import { type News, ORDERS, type Orders } from './news.ts'

// This file imports next to nothing: after a throw while it loads, Electron would stay, without a window.

const orders: Orders | undefined = JSON.parse(process.env[ORDERS] ?? 'null') ?? undefined
delete process.env[ORDERS]

function tell(news: News): void {
  if (orders) console.error(orders.mark + JSON.stringify(news))
}

async function end(news?: News): Promise<void> {
  if (news) tell(news)
  const reason = news && 'reason' in news ? news.reason : undefined
  if (reason !== undefined && !orders) {
    // On Linux an earlier dialog would only be printed.
    await app.whenReady()
    dialog.showErrorBox('Pagewalk cannot go on', reason)
  }
  app.exit(reason === undefined ? 0 : 1)
}

function fail(error: unknown): void {
  console.error(error)
  end({ kind: 'failed', reason: messageOf(error) })
}

tell({ kind: 'loaded' })
try {
  // Electron becomes ready only after this file's awaits, so none of them may wait for that.
  const { run } = await import('./run.ts')
  run({ tell, trial: orders?.trial ?? false }).then(end, fail)
} catch (error) {
  fail(error)
}
