import type { Page } from '../../engine/page/page.ts'
import { resourceKey, webAddress } from '../sources/addresses.ts'

const LEAVING =
  'log[-_ ]?(out|off)|sign[-_ ]?(out|off)|abmelden|ausloggen|(se[-_ ])?d[eé]connect?(xion|er)|d[eé]connexion|cerrar[-_ ]sesi[oó]n|uitloggen|sair|выйти|выход|ログアウト|退出(登录)?|로그아웃'
const VERBS = `${LEAVING}|unsubscribe|delete|remove|destroy|revoke|deactivate|cancel|(up|down)?vote|(un)?like|unfollow|flag|add[-_ ]?to[-_ ]?(cart|basket|bag|wishlist)|checkout`
/** A whole step, name or label, so that an article on "how to delete a file" is still a page. */
const ACTION = new RegExp(
  `^((do|user|account|wp)[-_]?)?(${VERBS})([-_ ]?(account|all|comment|item|me|now|post|user|id))?(\\.\\w+)?$`,
  'iu',
)
const ACTION_PARAMETER = /^(replytocom|.*nonce|.*csrf.*|sesskey|token)$/i
const COMMAND_PARAMETER = /^(action|act|do|cmd|op)$/i
const READING = /^(view|show|read|list|display|browse|index)/i
const FILE =
  /\.(pdf|zip|gz|tar|rar|7z|exe|dmg|iso|apk|jpe?g|png|gif|webp|avif|svg|ico|mp[34]|mov|webm|ogg|wav|docx?|xlsx?|pptx?|epub|csv|txt|css|js|json|xml|rss|atom|ics)$/i
const TRACKING = /^(utm_\w+|fbclid|gclid)$/i

/** Whether following the link may do something, and not only show something. */
export function isAction(url: URL, label = ''): boolean {
  if (ACTION.test(label.trim()) || /\/(cart|basket)\/add\b/i.test(url.pathname)) return true
  if (url.pathname.split(/[/;]/).some((step) => ACTION.test(step))) return true
  return [...url.searchParams].some(
    ([name, value]) =>
      ACTION_PARAMETER.test(name) ||
      [name, ...value.split('/')].some((word) => ACTION.test(word)) ||
      (COMMAND_PARAMETER.test(name) && !READING.test(value)),
  )
}

/** The addresses of a page's links that a robot may follow to other pages. */
export function linksToFollow({ nodes, baseUrl }: Page): string[] {
  const closed = nodes.some(
    ({ tag, attrs }) => tag === 'meta' && /^robots$/i.test(attrs.name) && /\b(nofollow|none)\b/i.test(attrs.content),
  )
  if (closed) return []
  const links = new Set<string>()
  const refused = new Set<string>()
  for (const [id, { tag, attrs, end }] of nodes.entries()) {
    const address = (tag === 'a' || tag === 'area') && attrs.href && webAddress(resourceKey(attrs.href, baseUrl))
    if (!address) continue
    const url = new URL(address)
    for (const name of [...url.searchParams.keys()]) if (TRACKING.test(name)) url.searchParams.delete(name)
    const text = nodes.slice(id, Math.min(end, id + 20)).map((node) => node.text)
    const acts =
      ['download', 'data-method', 'data-turbo-method', 'data-confirm'].some((name) => name in attrs) ||
      isAction(url, text.join('').trim() || attrs['aria-label'] || attrs.title)
    if (acts) refused.add(url.href)
    else if (!FILE.test(url.pathname) && !/\bnofollow\b/i.test(attrs.rel ?? '')) links.add(url.href)
  }
  return [...links].filter((link) => !refused.has(link))
}
