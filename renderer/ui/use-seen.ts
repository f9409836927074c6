import { useEffect, useState } from 'react'
import { GLANCE_MILLISECONDS } from '../store/clock.ts'

/**
 * Whether an item has been on the screen for long enough that a key or a click is meant for it, and is not the second
 * half of one that was meant for the item before. Undefined stands for nothing being shown.
 */
export function useSeen(item: string | undefined): boolean {
  const [seen, setSeen] = useState<string>()
  useEffect(() => {
    const timer = setTimeout(() => setSeen(item), GLANCE_MILLISECONDS)
    return () => {
      clearTimeout(timer)
      setSeen(undefined)
    }
  }, [item])
  return item !== undefined && seen === item
}
