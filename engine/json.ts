import { messageOf, UserError } from './errors.ts'

/** What people, Python and chat programs put into JSON, and what to say of it. */
const SLIPS: [RegExp, string][] = [
  [/\/[/*]|#/, 'a comment, which JSON does not allow'],
  [/,\s*[\]}]/, 'a comma after the last item'],
  [/NaN|Infinity/, 'NaN or Infinity. Write null or a number'],
  [/```/, 'the ``` of a code block'],
  [/['‘’“”]/, 'single or curly quotes. Write straight double ones'],
  [/(?<![\w.])(?!(?:true|false|null)\b)[A-Za-z]/, 'a word without quotes, other than true, false and null'],
  [/[^\S \t\r\n]/, 'a no-break or other unusual space'],
]

const MARKS = new RegExp([/\\.|"/.source, ...SLIPS.map(([{ source }]) => `(${source})`)].join('|'), 'g')

function firstSlip(text: string): { at: number; what: string } | undefined {
  let inString = false
  for (const match of text.matchAll(MARKS)) {
    if (match[0] === '"') inString = !inString
    const slip = inString ? undefined : SLIPS.find((_, place) => match[place + 1])
    if (slip) return { at: match.index, what: slip[1] }
  }
  return undefined
}

/** The parser's own message has no line, and may quote the text, which may be a secret. */
function faultIn(text: string, message: string): string {
  if (!text.trim()) return 'it is empty'
  const stop = /end of JSON/.test(message) ? text.length : Number(/ at position (\d+)/.exec(message)?.[1])
  if (stop >= text.trimEnd().length) return 'it is cut short'
  const slip = firstSlip(text)
  const { at, what } =
    slip && !(slip.at > stop) ? slip : { at: stop, what: 'a missing or stray comma, quote, bracket or backslash' }
  const hasLines = at >= 0 && text.trim().includes('\n')
  return `${hasLines ? `its line ${text.slice(0, at).split('\n').length}` : 'it'} has ${what}`
}

/** For JSON that someone may have typed. `subject` is how the message speaks of it. */
export function parseJson(text: string, subject = 'It'): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new UserError(`${subject} is not valid JSON: ${faultIn(text, messageOf(error))}.`)
  }
}
