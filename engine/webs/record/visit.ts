import type { Address } from '../hpt.ts'
import type { PersonalWeb } from '../web.ts'

/** A page that was seen while recording. Visits stay on this machine: they are not part of the personal web. */
export interface Visit {
  id: string
  time: string
  url: string
  title: string
  template: number
  /** The destination whose link led here; none for an entry page. */
  via?: Address
  /** Without idle time. */
  seconds: number
}

/** All that recording writes. */
export interface Recorded {
  web: PersonalWeb
  /** Oldest first. */
  visits: Visit[]
}
