import { useMemo } from 'react'
import { create } from 'zustand'
import { messageOf } from '../../../engine/errors.ts'
import { checkSettings, DEFAULT_SETTINGS, type RankSettings } from '../../../engine/methods/settings.ts'
import { api, useEvent } from '../../api/api.ts'
import { type Async, useAsync } from '../../ui/use-async.ts'
import { keepDrafts } from './draft.ts'
import { change, useInspector } from './state.ts'

/** As JSON by name, so that settings that are fetched again compare equal. */
const useSaved = create(() => ({ saved: new Map<string, string>(), inUse: '' }))

const drafts = keepDrafts(() => useInspector.getState().settingsName ?? useSaved.getState().inUse)

export async function fetchSavedSettings(): Promise<true> {
  const [{ saved, inUse }] = await Promise.all([api.graphs.savedSettings(), drafts])
  useSaved.setState({
    saved: new Map(Array.from(saved, ([name, settings]) => [name, JSON.stringify(settings)])),
    inUse,
  })
  // A name is let go with its settings, or later ones of that name would be chosen unasked.
  const known = (name?: string): string | undefined => (name && !saved.has(name) ? '' : name)
  change(({ settingsName, comparedName }) => ({ settingsName: known(settingsName), comparedName: known(comparedName) }))
  return true
}

/** Keeps the saved settings in step with the workspace. */
export function useSavedSettings(): Async<true> {
  const fetched = useAsync(fetchSavedSettings, [])
  useEvent('pagesChanged', ({ pages }) => pages.length === 0 && fetched.reload())
  return fetched
}

function useParsed(json: string | undefined): { settings: RankSettings; fault?: string } {
  return useMemo(() => {
    try {
      return { settings: json ? checkSettings(JSON.parse(json)) : DEFAULT_SETTINGS }
    } catch (error) {
      return { settings: DEFAULT_SETTINGS, fault: `${messageOf(error)} The defaults stand in for these settings.` }
    }
  }, [json])
}

interface ChosenSettings {
  names: string[]
  inUse: string
  /** Empty for the defaults, as is `comparedName`. */
  name: string
  settings: RankSettings
  edited: boolean
  comparedName: string
  compared: RankSettings
  /** Why saved settings cannot be used. */
  fault?: string
}

export function useChosenSettings(): ChosenSettings {
  const { saved, inUse } = useSaved()
  const known = (name: string): string => (saved.has(name) ? name : '')
  const name = known(useInspector((state) => state.settingsName) ?? inUse)
  const comparedName = known(useInspector((state) => state.comparedName) ?? inUse)
  const draft = useInspector((state) => state.draft)
  const own = useParsed(saved.get(name))
  const other = useParsed(saved.get(comparedName))
  return {
    names: [...saved.keys()].sort(),
    inUse,
    name,
    settings: draft ?? own.settings,
    edited: draft !== undefined,
    comparedName,
    compared: other.settings,
    fault: own.fault ?? other.fault,
  }
}
