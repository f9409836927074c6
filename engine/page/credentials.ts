import type { Page, PageNode } from './page.ts'

// Names are compared as lower-case words, so that `csrfToken`, `X-CSRF-TOKEN` and `user[csrf_token]` read alike.
const SECRET_NAME = new RegExp(
  [
    '(token|secret|passw(or)?d|pass ?phrase|signature|credentials?|nonce|jwt|hmac|bearer|authorization)( \\d+)?$',
    'csrf|xsrf|sess(ion)? ?(id|key)|^x (amz|goog) |^oauth ',
    '(api|access|auth|secret|private|license|subscription|app|token|form|feed|rss) ?key( id)?$',
    '\\b(pwd|otp|cfid|os ?csid|zenid|hdnt[sl]|key pair id|google access id|saml ?(response|request|art))$',
    '\\b(auth|authorization|access|verification|reset|login) code$|\\b(code verifier|session state|client assertion)$',
  ].join('|'),
)
/** These say where a list goes on. */
const CURSOR_NAME = /\b(page|paging|pagination|next|prev|continuation) ?token$/
/** These also number things: a parliament's session, a story, a ticket. */
const SECRET_UNLESS_NUMBER = /\b(session|sess|sid|sig|auth|ticket|pass)$/
const NUMBER = /^\d{1,8}([-/]\d{1,8})*$/
/** These are ordinary with a value that a person could have chosen. */
const SECRET_IF_RANDOM = /^(key|code|state|hash|feed|policy|rlkey|sign)$/
/** A part of each name above, to pass over all others quickly. */
const SUSPECT =
  /token|secret|pass|sig|cred|nonce|jwt|hmac|bearer|auth|srf|sess|amz|goog|key|pwd|otp|id$|hdnt|saml|code|client|ticket|state|hash|feed|policy/i
const WORDS = /^([A-Z]?[a-z]+|\d{1,4})([-_.+]([A-Z]?[a-z]+|\d{1,4}))*$/
const RANDOM = /^(?!.*%(?!2[BF]|3D))[\w.~/=%-]{10,}$/i
const WEB_TOKEN = /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w.-]*/g

const USER_INFO = /((?:^|[:=("'\s])(?:\\?\/){2})[^\s/?#"<>\\]*@/g
const PATH_PARAMETER = /(?<!&amp);([\w.-]{1,64})=([^\s;/?#&"'<>()\\]*)/g
const PATH_SESSION = /\/\((?:[A-Z]\([\w-]{16,}\))+\)(?=\/)/g
/** A query or a fragment, up to what ends an address in prose, markup, style rules or JSON. */
const PARAMETERS = /(\?|#(?![^\s#?=]*\?))((?:[^\s#"'<>()\\]+|\([^\s#"'<>()\\]*\)|\\u0026|\\\/|'(?=\w)){1,2000})/g
const SEPARATOR = /(&amp;|&|\\u0026)/
const QUOTED_FIELD = /(?<![\w-])(([\w-]{1,64})["']?\s{0,4}[:=]\s{0,4}(["']))([^"']*)(?=\3)/g
const MAX_NESTING = 6
const LONGEST_PLAIN_FIELD = 200

function isSecret(name: string, value: string): boolean {
  if (!SUSPECT.test(name) || /^(|true|false)$/.test(value)) return false
  const words = name
    .replace(/([a-z])(?=[A-Z])/g, '$1 ')
    .replace(/[^a-z\d]+/gi, ' ')
    .trim()
    .toLowerCase()
  if (SECRET_NAME.test(words)) return !CURSOR_NAME.test(words)
  if (SECRET_UNLESS_NUMBER.test(words)) return !NUMBER.test(value)
  return SECRET_IF_RANDOM.test(words) && RANDOM.test(value) && !WORDS.test(value)
}

/** Only ASCII is decoded, so that no escape is malformed and all others can be written back as they were. */
function decoded(text: string): string {
  return text.replace(/%[0-7][\da-f]/gi, decodeURIComponent)
}

/** A parameter without the credentials of an address in it; undefined if it is a credential itself. */
function cleanParameter(parameter: string, depth: number): string | undefined {
  const [, name = '', value = parameter] = /^([\w.%$:+-]*(?:\[[\w-]*\]){0,9})=(.*)$/s.exec(parameter) ?? []
  if (depth > MAX_NESTING || isSecret(decoded(name), value) || value.search(WEB_TOKEN) === 0) return undefined
  const head = parameter.slice(0, parameter.length - value.length)
  const plain = clean(value, depth + 1)
  const nested = decoded(plain)
  const cleaned = nested === plain ? nested : clean(nested, depth + 1)
  if (cleaned === nested) return head + plain
  return head + cleaned.replace(/%(?![89a-f][\da-f])|[^%\u0080-\uffff]+/gi, encodeURIComponent)
}

function cleanParameters(mark: string, list: string, depth: number): string {
  const parts = list.split(SEPARATOR)
  const kept: string[] = []
  for (let at = 0; at < parts.length; at += 2) {
    const parameter = cleanParameter(parts[at], depth)
    if (parameter !== undefined) kept.push(kept.length ? parts[at - 1] : mark, parameter)
  }
  return kept.join('')
}

function clean(text: string, depth: number): string {
  if (!/[=@%(]|eyJ/.test(text) || /^data:[^,]*;base64,\S*$/.test(text)) return text
  return text
    .replace(USER_INFO, '$1')
    .replace(PATH_SESSION, '')
    .replace(PATH_PARAMETER, (whole, name, value) => (isSecret(name, value) ? '' : whole))
    .replace(PARAMETERS, (whole, mark, list, at, all) => {
      const ending = /[,.:;]$/.test(list) && /\s/.test(all[at + whole.length] ?? '') ? list.slice(-1) : ''
      return cleanParameters(mark, list.slice(0, list.length - ending.length), depth) + ending
    })
    .replace(WEB_TOKEN, '')
}

/**
 * An address, absolute or relative, or any text with addresses in it, without names and passwords, tokens, sessions and
 * signatures. All else stays as it was written. For what is stored or exported, not for what is to be fetched.
 */
export function withoutCredentials(text: string): string {
  return clean(text, 0)
}

/** For an address that must still lead to its page: only the name and password go. */
export function withoutUserInfo(address: string): string {
  return address.replace(/^(https?:\/\/)[^/?#]*@/i, '$1')
}

/** An attribute that is a credential is emptied and not removed, since style rules may select by it. */
export function attributesWithoutCredentials(attrs: Record<string, string>): Record<string, string> {
  const field = attrs.name ?? attrs.property ?? attrs['http-equiv'] ?? attrs.id ?? ''
  const cleanValue = (name: string, value: string): string => {
    if (name === 'value' && attrs.type?.toLowerCase() === 'hidden') return ''
    if (name === 'accesskey') return value
    if (isSecret(/^(data-)?(content|value)$/.test(name) ? field : name, value)) return ''
    if (!/["']/.test(value)) return withoutCredentials(value)
    return withoutCredentials(value).replace(QUOTED_FIELD, (whole, head, key, _quote, quoted) =>
      isSecret(key, quoted) ? head : whole,
    )
  }
  let cleaned = attrs
  for (const name in attrs) {
    const value = cleanValue(name, attrs[name])
    if (value === attrs[name]) continue
    if (cleaned === attrs) cleaned = { ...attrs }
    cleaned[name] = value
  }
  return cleaned
}

/** Under whatever name, a long run of letters and digits may be a token, and an e-mail address is somebody's. */
export function isPlainField(name: string, value: string): boolean {
  if (value.length > LONGEST_PLAIN_FIELD || value.includes('@') || isSecret(name, value)) return false
  const runs = value.match(/[a-z\d+=]{16,}|[\w-]{22,}/gi) ?? []
  return !runs.some((run) => /\d|[a-z][A-Z].*[a-z][A-Z]/.test(run)) && withoutCredentials(value) === value
}

/** Whether an element's text may spell out an address with credentials. Other text is the author's, and stays. */
export function echoesAddress(tag: string, { href = '' }: Record<string, string>): boolean {
  return tag === 'title' || (tag === 'a' && withoutCredentials(href) !== href)
}

function withoutHiddenValue(node: PageNode): PageNode {
  if (node.hiddenValue === undefined) return node
  const { hiddenValue: _, ...rest } = node
  return rest
}

/**
 * The same tree with the same node ids; the page itself if it holds no credential. Where only its text will leave,
 * `attributes: false` saves most of the time.
 */
export function pageWithoutCredentials(page: Page, { attributes = true } = {}): Page {
  let echoEnd = 0
  const nodes = page.nodes.map(withoutHiddenValue).map((node, id): PageNode => {
    if (node.tag === '#text' && id >= echoEnd) return node
    if (echoesAddress(node.tag, node.attrs)) echoEnd = Math.max(echoEnd, node.end)
    const attrs = attributes ? attributesWithoutCredentials(node.attrs) : node.attrs
    const text = id < echoEnd ? withoutCredentials(node.text) : node.text
    return attrs === node.attrs && text === node.text ? node : { ...node, attrs, text }
  })
  const [url, baseUrl, title] = [page.url, page.baseUrl, page.title].map(withoutCredentials)
  const isSame = url === page.url && baseUrl === page.baseUrl && title === page.title
  return isSame && nodes.every((node, id) => node === page.nodes[id]) ? page : { ...page, url, baseUrl, title, nodes }
}
