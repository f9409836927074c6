import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react'
import { messageOf } from '../../engine/errors.ts'
import { TextField } from './fields.tsx'
import { matchesKeys } from './keys.tsx'
import { type NumberRange, typedNumber } from './typed-number.ts'

interface NumberFieldProps extends NumberRange {
  label: string
  hint?: ReactNode
  className?: string
  value: number | undefined
  /** May throw, to refuse the number. */
  onChange(value: number): void
  /** Lets the field be left empty. */
  onClear?(): void
}

/**
 * Commits on Enter, on leaving or on saving, since the beginning of a number is another number. What is refused stays in view
 * with the reason, and keeps its form from being submitted.
 */
export function NumberField(props: NumberFieldProps): ReactNode {
  const { label, hint, className = '', value, onChange, onClear } = props
  const input = useRef<HTMLInputElement>(null)
  const faultId = useId()
  const [{ typed, fault }, setEditing] = useState<{ typed?: string; fault?: string }>({})
  useLayoutEffect(() => input.current?.setCustomValidity(fault ?? ''), [fault])
  useLayoutEffect(() => setEditing((editing) => (editing.fault ? {} : editing)), [value])

  function commit(): void {
    if (typed === undefined) return
    try {
      if (onClear && !typed.trim()) onClear()
      else onChange(typedNumber(typed, props))
      setEditing({})
    } catch (error) {
      setEditing({ typed, fault: messageOf(error) })
    }
  }

  return (
    <div className={`field ${className}`}>
      <TextField
        ref={input}
        {...{ label, hint }}
        inputMode={props.whole ? 'numeric' : 'decimal'}
        autoComplete="off"
        aria-invalid={fault !== undefined}
        aria-describedby={fault && faultId}
        value={typed ?? String(value ?? '')}
        onChange={(text) => setEditing({ typed: text, fault })}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === 'Enter' || matchesKeys('mod+s', event.nativeEvent)) commit()
          if (event.key !== 'Escape' || typed === undefined) return
          event.preventDefault()
          event.stopPropagation()
          setEditing({})
        }}
      />
      {fault && (
        <p id={faultId} className="small field-fault" role="alert">
          {fault} {value !== undefined && `It is still ${value}.`}
        </p>
      )}
    </div>
  )
}
