import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { Tasks } from '../../../main/tasks/tasks.ts'

test('a task reports its latest progress, runs alone, and leaves the list when cancelled', async () => {
  const heard = []
  const tasks = new Tasks((states) => heard.push(structuredClone(states)))
  const running = tasks.run('import', 'Importing', async ({ signal, report }) => {
    for (let done = 1; done <= 1000; done++) report({ done, total: 2000 })
    await sleep(60_000, undefined, { signal })
  })
  await expect(tasks.run('import', 'Again', async () => {})).rejects.toThrow('“Importing” is still going on')
  await vi.waitFor(() => expect(heard).toHaveLength(2), 20_000)
  tasks.cancel('import')
  await expect(running).rejects.toMatchObject({ name: 'AbortError' })
  const task = { id: 'import', title: 'Importing' }
  expect(heard).toEqual([[task], [{ ...task, done: 1000, total: 2000 }], []])
})

test('tells whoever asks, during a task or after it, how it ended', async () => {
  const tasks = new Tasks(() => {})
  tasks.run('import', 'Importing', () => sleep(1, { summary: 'Added 3 pages.' }))
  expect([await tasks.outcome('import'), await tasks.outcome('import')]).toEqual(['Added 3 pages.', 'Added 3 pages.'])
  await expect(tasks.run('import', 'Importing', () => Promise.reject(new Error('No room.')))).rejects.toThrow()
  await expect(tasks.outcome('import')).rejects.toThrow('No room.')
  await tasks.cancelAll()
  expect(await tasks.outcome('import')).toBeUndefined()
})
