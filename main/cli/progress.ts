import { SingleBar } from 'cli-progress'
import type { Task } from '../tasks/tasks.ts'

interface TerminalTask extends Task {
  /** Takes the bar off the line, so that other text can be written. The next report brings it back. */
  clear(): void
}

/** Shows progress on standard error, once there is more than one page. Ctrl+C ends the process, so no signal fires. */
export function terminalTask(): TerminalTask {
  const bar = new SingleBar({
    stream: process.stderr,
    clearOnComplete: true,
    barsize: 30,
    format: (options, { value, total, progress }, { known }) => {
      if (!known) return `${value} pages`
      const filled = Math.round(progress * 30)
      return `${'█'.repeat(filled).padEnd(options.barsize ?? 0, '░')} ${value}/${total} pages`
    },
  })
  let shown = false
  return {
    signal: new AbortController().signal,
    report({ done = 0, total }) {
      if (Math.max(done, total ?? 0) < 2) return
      const known = total !== undefined && done <= total
      if (!shown) bar.start(total ?? done, done, { known })
      shown = true
      bar.setTotal(Math.max(total ?? 0, done))
      bar.update(done, { known })
    },
    clear() {
      if (shown) bar.stop()
      shown = false
    },
  }
}
