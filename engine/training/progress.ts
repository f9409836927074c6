/** Told how much of a long job is done, from 0 to 1, and what it is doing. */
export type Report = (done: number, doing: string) => void

/** For a step that takes the job from one point to another. */
export function within(report: Report, from: number, to: number, step?: string): Report {
  return (done, doing) => report(from + done * (to - from), step ? `${step}: ${doing.toLowerCase()}` : doing)
}
