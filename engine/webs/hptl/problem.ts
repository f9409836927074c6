import { UserError } from '../../errors.ts'

export interface Problem {
  /** From 1. */
  line: number
  message: string
}

/** A file that is not valid HPTL. Its message has a line `FILE:LINE: what is wrong` for each problem. */
export class HptlError extends UserError {
  readonly problems: Problem[]

  constructor(file: string, problems: Problem[]) {
    const lines = problems.slice(0, 20).map(({ line, message }) => `${file}:${line}: ${message}`)
    if (problems.length > lines.length) lines.push(`…and ${problems.length - lines.length} more`)
    super(lines.join('\n'))
    this.problems = problems
  }
}
