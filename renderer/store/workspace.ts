import { api, onEvent } from '../api/api.ts'
import { withCache } from './cache.ts'
import { clock } from './clock.ts'
import { firstScreen } from './first-screen.ts'
import { hookOf } from './hook.ts'
import { Mirror } from './mirror.ts'

export const mirror = new Mirror({
  api,
  onEvent,
  clock,
  firstScreen,
  storage: {
    read: () => withCache((cache) => cache.rows.toArray()),
    write: (rows, gone) =>
      withCache((cache) =>
        Promise.all([rows.length && cache.rows.bulkPut(rows), gone.length && cache.rows.bulkDelete(gone)]),
      ),
  },
})

export const useWorkspace = hookOf(mirror.state)

export const loadWorkspace = (): void => mirror.load()
