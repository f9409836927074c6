import { create } from 'zustand'
import type { RunningStatus } from '../../../main/api/services/model.ts'
import { api, onEvent } from '../../api/api.ts'

/** The state of the running model. It is main's, so every window has the same. */
export const useRunning = create<RunningStatus>(() => ({ training: false }))

onEvent('runningModelChanged', (status) => useRunning.setState(status, true))

/** The first call also makes main begin to follow the finished pages. */
export async function loadRunning(): Promise<void> {
  useRunning.setState(await api.model.running(), true)
}
