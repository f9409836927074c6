const ISO = /^(\d{4})-(\d\d)-(\d\d)[T ]([01]\d|2[0-3]):([0-5]\d)(:[0-5]\d)?(?:\.\d+)? ?(Z|UTC|[+-][01]\d:?[0-5]\d)?$/
const YEAR_FIRST = /(?<!\d)(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)/u
const COMPACT = /^(\d{4})(\d\d)(\d\d)$/
const YEAR_LAST = /(?<![\d.])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})(?!\d)/
const DAY_FIRST =
  /(?<!\d)(\d\d?)(?:st|nd|rd|th|er|º|\.)?[ -](?:of |de )?([\p{L}\p{M}]{3,15})\.?,?[ -](?:del? )?(\d{4})(?!\d)/u
const MONTH_FIRST = /(?<!\p{L})(\p{L}{3,15})\.? (\d\d?)(?:st|nd|rd|th)?(?:, ?| )(\d{4})(?!\d)/u
/** Earlier than this, a date is a placeholder or the subject of the text. */
const FIRST_YEAR = 1800

const monthsByLanguage = new Map<string, Map<string, number>>()

/** Long and short, alone and as they are inflected in a date. */
function monthsIn(language: string): Map<string, number> {
  let months = monthsByLanguage.get(language)
  if (months) return months
  months = new Map()
  for (const month of ['long', 'short'] as const)
    for (const day of ['numeric', undefined] as const) {
      const format = new Intl.DateTimeFormat([language, 'en'], { month, day, calendar: 'gregory', timeZone: 'UTC' })
      for (let at = 0; at < 12; at++) {
        const name = format.formatToParts(Date.UTC(2001, at, 15)).find(({ type }) => type === 'month')?.value ?? ''
        months.set(name.toLowerCase().replace('.', ''), at + 1)
      }
    }
  monthsByLanguage.set(language, months.set('sept', 9))
  return months
}

function monthNamed(name: string, language: string): number {
  const lower = name.toLowerCase()
  return monthsIn(/^[a-z]{2,3}\b/.exec(language)?.[0] ?? 'en').get(lower) ?? monthsIn('en').get(lower) ?? 0
}

function dayOf(...parts: (string | number)[]): string | undefined {
  const [year, month, day] = parts.map(Number)
  const date = new Date(Date.UTC(year, month - 1, day))
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day
  const day10 = exists && year >= FIRST_YEAR && year < 2100 ? date.toISOString().slice(0, 10) : undefined
  return day10 === '1970-01-01' ? undefined : day10
}

/** Templates say `en` and `en-US` wherever they are used, so those tell nothing of the order. */
const writesDayFirst = (language: string): boolean =>
  /^(en-(GB|AU|NZ|IE|IN)|de|fr(?!-CA)|es(?!-US)|it|pt|nl|pl|ru|uk|cs|sk|da|nb|no|fi|tr|el|ro|id|vi)\b/i.test(language)

function numericDate([, first, mark, second, year]: string[], language: string): string | undefined {
  const [dayFirst, monthFirst] = [dayOf(year, second, first), dayOf(year, first, second)]
  if (!dayFirst || !monthFirst || dayFirst === monthFirst) return dayFirst ?? monthFirst
  return writesDayFirst(language) || (mark === '.' && !language.startsWith('en')) ? dayFirst : undefined
}

/** The first date in a short text, in ISO 8601, and where it starts. A time is kept only if it was given so. */
export function findDate(text: string, language = ''): { date: string; index: number } | undefined {
  if (!/\d{4}/.test(text)) return undefined
  const read = (
    pattern: RegExp,
    dateOf: (match: string[]) => string | undefined,
  ): { date: string; index: number }[] => {
    const match = pattern.exec(text)
    const date = match && dateOf(match)
    return date ? [{ date, index: match.index }] : []
  }
  return [
    ...read(ISO, ([, year, month, day, hour, minute, second = ':00', zone = '']) => {
      const date = dayOf(year, month, day)
      return date && `${date}T${hour}:${minute}${second}${zone.replace('UTC', 'Z').replace(/(\d\d)(\d\d)/, '$1:$2')}`
    }),
    ...[YEAR_FIRST, COMPACT].flatMap((pattern) => read(pattern, (match) => dayOf(...match.slice(1)))),
    ...read(DAY_FIRST, ([, day, month, year]) => dayOf(year, monthNamed(month, language), day)),
    ...read(MONTH_FIRST, ([, month, day, year]) => dayOf(year, monthNamed(month, language), day)),
    ...read(YEAR_LAST, (match) => numericDate(match, language)),
  ].sort((a, b) => a.index - b.index)[0]
}
