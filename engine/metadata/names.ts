import { MOST_AUTHORS } from '../page/linked-data.ts'
import { findDate } from './dates.ts'

/** What stands before an author's name. */
export const CREDIT =
  /(?:^|[|·•–—] ?|\d,? )(?:(?:(?:written|posted|published|post|article|story|words|text|reported|started|submitted) )?by(?:[: ]|$)|(?:authors?|thread starter|auteur|autor(?:in|a|e)?|автор|作者|著者|기자) ?[:：]|(?:(?:geschrieben|écrit|publié|escrito|publicado|scritto|geschreven) )?(?:von|par|por|di|door|av|af)[: ]) ?/i
const LABEL = /^(?:(?:about |meet )?(?:the )?author\b:?|posts? by|written by:?)\s*/i
const AFTER_NAME =
  /\s[|·•–—/-](?:\s|$)|[|·•(]|\s(?:on|in|at|am|le|el|(?:last )?updated|published|posted|(?:medically )?reviewed|edited|follow)\b(?![\p{L}])|\s\d/u
const AFTER_NAME_LABEL = /\s(?:Last [Uu]pdated|Updated|Published|Posted|(?:Medically )?Reviewed|Edited|On)\b/
const BETWEEN_NAMES = /\s*[,;、]\s*(?:and |& )?|\s(?:and|&|und|et|и)\s/
const NO_NAME =
  /^(?:admin\w*|super user|webmaster|root|user|guest|unknown|anonymous|author|authors|editor|staff|by|none|null|undefined|default|name|profile|(?:view|read|visit|sign|log) .*|sign|log ?in|share|home)$|\.author|»|\S@|https?:|www\.|^\/|[{}<>]|^\P{L}*$/iu
const DEGREE = /^(?:[A-Z][A-Z.®-]{1,6}|Ph\.? ?D\.?|[MB]\.?Sc\.?|PharmD|Esq\.?)$/
const SUFFIX = /^(?:Jr|Sr|Inc|Ltd|LLC|II|III)\.?$/
const JOB =
  /\b(?:editor|writer|reporter|correspondent|contributor|director|manager|founder|president|officer|specialist|analyst|expert|engineer|head|professor|lead|consultant)(?:$| (?:at|of|for|in|to)\b| P{L})/i
const MOST_WORDS = 6
/** What is left at a name's end of the date that follows it. Without a comma, "May" or "Domingo" may be a surname. */
const START_OF_DATE = [
  /, ?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|[eo]m?ber)?[., ]*$/i,
  /(?:^|[, ])(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day[, ]*$/i,
  /, ?(?:Mon|Tues?|Wed|Thu|Thurs|Fri|Sat|Sun|\p{L}+tag|Mittwoch|\p{Ll}+)[., ]*$/u,
]

const wordsIn = (text: string): number => text.split(' ').length

function withoutRest(line: string): string {
  const names = line.slice(0, findDate(line)?.index).split(AFTER_NAME)[0].split(AFTER_NAME_LABEL)[0].trim()
  const isDated = names.length < line.length && /^\s*(?:\p{L}+\.? )?\d/u.test(line.slice(names.length))
  return isDated ? START_OF_DATE.reduce((rest, start) => rest.replace(start, ''), names) : names
}

function splitNames(line: string): string[] {
  const parts = line.split(BETWEEN_NAMES).filter(Boolean)
  const job = parts.findIndex((part, at) => at > 0 && JOB.test(part))
  const names = parts
    .slice(0, job < 0 ? undefined : job)
    .filter((part, at) => at === 0 || !(DEGREE.test(part) || SUFFIX.test(part)))
  // "Surname, Given" and "Smith & Sons" are one name.
  const isOne = names.length === 2 && wordsIn(names[0]) === 1 && /^\p{Script=Latin}/u.test(names[0])
  return isOne ? [line] : names
}

/** The names in lines that credit authors, without labels, jobs, addresses and the accounts that publish for anyone. */
export function namesIn(lines: string[]): string[] {
  const names = lines
    .flatMap((line) => {
      const credit = CREDIT.exec(line)
      const isParticle = credit && /^(?:di|von) /i.test(line) && wordsIn(line) < 3
      const bare = (credit?.index === 0 && !isParticle ? line.slice(credit[0].length) : line).replace(LABEL, '')
      return splitNames(withoutRest(bare))
    })
    .map((name) => name.replace(/^[\s:@–—-]+|[\s:,–—-]+$/g, ''))
    .filter((name) => name.length > 1 && wordsIn(name) <= MOST_WORDS && !NO_NAME.test(name))
  return [...new Map(names.map((name) => [name.toLowerCase(), name])).values()].slice(0, MOST_AUTHORS)
}

/** Tells "By Writer Alpha" from "By the end of the year". */
export const looksLikeName = (name: string): boolean =>
  !/^\p{Ll}.* /u.test(name) && (name.match(/(?:^| )\p{Ll}{4}/gu)?.length ?? 0) <= Number(!name.includes(' '))
