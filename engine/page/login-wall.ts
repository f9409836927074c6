import { LoginWall } from '../errors.ts'
import type { Page, PageNode } from './page.ts'

const LOG_IN =
  'log[ _-]?(?:in|on)|sign[ _-]?(?:in|on)|anmeld(?:en|ung)|einloggen|connexion|se[ -]connecter|iniciar[ -]sesi[oó]n|entrar|accedi|inloggen|logga[ -]in|zaloguj|вход|войти|登录|登入|ログイン|로그인'
const SAYS_LOG_IN = new RegExp(`(?<![a-z])(?:${LOG_IN})(?![a-z])`, 'i')
const DEMANDS_LOG_IN = new RegExp(`(?:${LOG_IN}) (?:required|to (?:continue|read|view|see))|must (?:${LOG_IN})`, 'i')
/** A whole part of an address, so that a story about log-ins is none. */
const LOGIN_PART = new RegExp(
  `^(?:\\w+[_:-])?(?:${LOG_IN}|userlogin|servicelogin|sso|o?auth2?|authorize|authenticate|sessions?|sign[_-]?up|register)(?:\\.\\w+)?$`,
  'i',
)
/** A form with less prose than this around it is all that its page has to say. */
const BARE_CHARACTERS = 300

function isLoginAddress({ hostname, pathname, searchParams, hash }: URL): boolean {
  const parts = [hostname.split('.')[0], ...`${pathname}/${hash.slice(1)}`.split(/[/;?]/), ...searchParams.values()]
  return parts.some((part) => LOGIN_PART.test(part))
}

/** Without what a site may tidy in a redirect to the same page. */
function pageName({ hostname, pathname }: URL): string {
  return hostname.replace(/^www\./, '') + pathname.replace(/(\/index)?\.\w+$|\/$/, '').toLowerCase()
}

function ancestor({ nodes }: Page, node: PageNode, tags: RegExp): PageNode | undefined {
  let above: PageNode | undefined = nodes[node.parent]
  while (above && !tags.test(above.tag)) above = nodes[above.parent]
  return above
}

/** Whether a site gave its log-in form in place of the page at the address `asked`. */
export function isLoginWall(page: Page, asked: string): boolean {
  const [wanted, landed] = [URL.parse(asked), URL.parse(page.url)]
  if (!wanted || !landed || isLoginAddress(wanted)) return false
  const fields = page.nodes.filter(({ tag, leaf }) => leaf && tag === 'input')
  const password = fields.find(({ attrs }) => attrs.type?.toLowerCase() === 'password')
  // Many sites ask for the name first, or offer only buttons for other sites' accounts.
  if (!password && !isLoginAddress(landed)) return false

  const texts = page.nodes.filter(({ tag, leaf }) => leaf && tag === '#text')
  const headings = texts.filter((node) => ancestor(page, node, /^h1$/)).map(({ text }) => text)
  const saysLogIn = [page.title, ...headings].some((text) => SAYS_LOG_IN.test(text))
  const prose = texts
    .filter((node) => !ancestor(page, node, /^(a|nav|footer|label|button)$/))
    .map(({ text }) => text.trim())
    .join(' ')
  const isBare = prose.length < BARE_CHARACTERS
  if (isLoginAddress(landed)) return saysLogIn || (isBare && fields.length > 0) || Boolean(password && !headings.length)
  const form = password && ancestor(page, password, /^form$/)
  if (pageName(wanted) !== pageName(landed)) return saysLogIn || (isBare && !headings.length)

  // At the address that was asked for, the form is a wall only if it belongs elsewhere, or says that it is one.
  const action = URL.parse(form?.attrs.action || page.url, page.baseUrl || page.url)
  const belongsElsewhere = saysLogIn && action !== null && isLoginAddress(action)
  return isBare && landed.pathname !== '/' && (belongsElsewhere || DEMANDS_LOG_IN.test(prose))
}

export function refuseLoginWall(page: Page, asked: string): Page {
  if (isLoginWall(page, asked)) throw new LoginWall()
  return page
}
