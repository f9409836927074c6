const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

const pending = new Set<() => void>()

function cleanUp(): void {
  for (const step of pending) step()
  pending.clear()
  listen('off')
}

function onSignal(signal: NodeJS.Signals): void {
  // Whoever else listens will end the process in good order.
  if (process.listenerCount(signal) > 1) return
  cleanUp()
  process.kill(process.pid, signal)
}

// First in line, so that a listener that hears only once is still there to be counted.
function listen(change: 'prependListener' | 'off'): void {
  const events: NodeJS.EventEmitter = process
  events[change]('exit', cleanUp)
  for (const signal of SIGNALS) events[change](signal, onSignal)
}

/** Runs `step` if the process ends, by Ctrl+C too, before the function that is returned is called. */
export function atExit(step: () => void): () => void {
  if (!pending.size) listen('prependListener')
  pending.add(step)
  return () => {
    // A signal that has a listener cannot interrupt a long computation.
    if (pending.delete(step) && !pending.size) listen('off')
  }
}
