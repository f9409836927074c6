import { CircleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { show } from '../../shell/state.ts'
import { Button } from '../../ui/button.tsx'
import { toastError } from '../../ui/toasts.tsx'
import { loadRunning, useRunning } from './running.ts'

/** The first page gets the processor to itself. */
const TRAINING_AFTER_MILLISECONDS = 1500

setTimeout(() => loadRunning().catch(toastError), TRAINING_AFTER_MILLISECONDS)

export default function TrainingFailure(): ReactNode {
  const failure = useRunning((state) => state.failure)
  if (!failure) return null
  return (
    <Button
      variant="quiet"
      icon={CircleAlert}
      title={failure}
      style={{ color: 'var(--warning)' }}
      onClick={() => show({ screen: 'model' })}
    >
      Training failed
    </Button>
  )
}
