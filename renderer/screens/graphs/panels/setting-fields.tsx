import { type ReactNode, useState } from 'react'
import { messageOf, UserError } from '../../../../engine/errors.ts'
import { BadSetting, checkSettings, type RankSettings } from '../../../../engine/methods/settings.ts'
import { TextArea } from '../../../ui/fields.tsx'
import { NumberField } from '../../../ui/number-field.tsx'
import { useChosenSettings } from '../settings.ts'
import { change } from '../state.ts'

function withValue(settings: RankSettings, path: string[], value: unknown): RankSettings {
  const copy = structuredClone(settings)
  const owner = path.slice(0, -1).reduce((at, key) => at[key] as typeof at, copy as Record<string, unknown>)
  owner[path[path.length - 1]] = value
  return checkSettings(copy)
}

/** Throws if the value is refused, which leaves the settings as they were. */
function useSetter(path: string[]): (value: unknown) => void {
  const { settings } = useChosenSettings()
  return (value) => {
    try {
      change({ draft: withValue(settings, path, value) })
    } catch (error) {
      throw error instanceof BadSetting ? new UserError(`Not applied: it ${error.reason}.`) : error
    }
  }
}

interface NumberSettingProps {
  label: string
  path: string[]
  value: number
  /** The useful part of its range. Any valid value can be typed. */
  slider?: { min: number; max: number; step: number }
  /** Gives it a box that sets it to 0, and back to its last value or else to this. */
  whenOn?: number
}

export function NumberSetting({ label, path, value, slider, whenOn }: NumberSettingProps): ReactNode {
  const set = useSetter(path)
  const [lastOn, setLastOn] = useState<number>()
  const toggle = (): void => {
    setLastOn(value || undefined)
    set(value ? 0 : (lastOn ?? whenOn))
  }
  return (
    <div className="row graphs-setting">
      {whenOn !== undefined && (
        <input type="checkbox" aria-label={`Use ${label}`} checked={value !== 0} onChange={toggle} />
      )}
      {/* The field beside it does the same by keyboard. */}
      {slider && (
        <input
          type="range"
          aria-hidden
          tabIndex={-1}
          {...slider}
          value={value}
          onChange={({ target }) => set(target.valueAsNumber)}
        />
      )}
      <NumberField label={label} value={value} onChange={set} />
    </div>
  )
}

/** Commits on leaving, as a number does. */
export function WordsSetting({ label, path, words }: { label: string; path: string[]; words: string[] }): ReactNode {
  const set = useSetter(path)
  const [{ typed, fault }, setEditing] = useState<{ typed?: string; fault?: string }>({})
  function commit(): void {
    try {
      if (typed !== undefined) set(typed.split(/[,;\t\n，、،]/).filter((word) => word.trim()))
      setEditing({})
    } catch (error) {
      setEditing({ typed, fault: messageOf(error) })
    }
  }
  return (
    <div>
      <TextArea
        label={label}
        rows={4}
        spellCheck={false}
        aria-invalid={fault !== undefined}
        value={typed ?? words.join(', ')}
        onBlur={commit}
        onChange={(text) => setEditing({ typed: text, fault })}
      />
      {fault && (
        <p className="small field-fault" role="alert">
          {fault}
        </p>
      )}
    </div>
  )
}
