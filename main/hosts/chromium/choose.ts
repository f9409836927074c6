import { MachineError } from '../../../engine/errors.ts'
import { remember } from '../memory.ts'
import { StartFailure } from '../start-failure.ts'
import { browsersToTry } from './find.ts'

const INSTALLING: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '“brew install --cask google-chrome”',
  win32: '“winget install Google.Chrome”',
}
const ON_LINUX = '“sudo apt-get install chromium chromium-sandbox” on Debian or “sudo snap install chromium” on Ubuntu'

/** What to do when these are all the browsers that there are. */
export function browserAdvice(failures: StartFailure[]): string {
  const install = `Install one, as with ${INSTALLING[process.platform] ?? ON_LINUX}`
  if (failures.some(({ lacksSandbox }) => lacksSandbox))
    return `A browser from the system's own packages has a sandbox. ${install}. Or pass --no-sandbox, for pages that you trust.`
  if (process.env.PAGEWALK_BROWSER)
    return 'Set PAGEWALK_BROWSER to the program of Chromium, Chrome or Edge, or unset it to use an installed one.'
  return `Pagewalk needs Chromium, Chrome or Edge. ${install}, or set PAGEWALK_BROWSER to its program.`
}

export class NoBrowser extends MachineError {
  /** What went wrong with each, without the advice. */
  readonly findings: string

  constructor(readonly failures: StartFailure[]) {
    const findings = failures.map(({ message }) => message).join(' ') || 'No browser was found.'
    super(`${findings} ${browserAdvice(failures)}`)
    this.findings = findings
  }
}

/**
 * Chooses a browser by starting it for the work at hand, so that the choice costs nothing where the first one works.
 * If it takes a later one, that comes first from then on.
 */
export async function withFirstBrowser<T>(start: (program: string) => Promise<T>): Promise<T> {
  const failures: StartFailure[] = []
  for (const program of browsersToTry()) {
    try {
      const started = await start(program)
      if (failures.length > 0) {
        console.error(`${failures.map(({ message }) => message).join(' ')} Pagewalk uses ${program} from now on.`)
        await remember('browser', program)
      }
      return started
    } catch (error) {
      if (!(error instanceof StartFailure)) throw error
      failures.push(error)
    }
  }
  throw new NoBrowser(failures)
}
