import { getProxyForUrl } from 'proxy-from-env'
import { MachineError } from '../../engine/errors.ts'
import { isLoopback, loopbackOnly } from './loopback.ts'

const variable = (name: string): string | undefined => process.env[name.toLowerCase()] || process.env[name]

function upstreamOf(scheme: string): URL | undefined {
  const name = `${scheme.toUpperCase()}_PROXY`
  const typed = variable(name)?.trim()
  if (!typed || loopbackOnly()) return undefined
  const url = URL.parse(typed.includes('://') ? typed : `http://${typed}`)
  // The value is not shown, since it may hold a password.
  if (!url || !/^https?:$/.test(url.protocol))
    throw new MachineError(`${name} must be an http or https address, such as http://proxy.example.org:3128.`)
  return url
}

/** The network's own proxy, by `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`. As in Chromium, loopback needs none. */
export function upstreamFor(url: URL): URL | undefined {
  return !isLoopback(url) && getProxyForUrl(url.href) ? upstreamOf(url.protocol.slice(0, -1)) : undefined
}

/** The same for Chromium, which reads the variables by itself only on some Linux desktops. */
export function upstreamRules(): { proxyRules: string; proxyBypassRules: string } | undefined {
  const rules = ['http', 'https'].flatMap((scheme) => {
    const upstream = upstreamOf(scheme)
    return upstream ? [`${scheme}=${upstream.origin}`] : []
  })
  if (rules.length === 0) return undefined
  const bypassed = (variable('NO_PROXY') ?? '').split(/[,\s]+/).filter(Boolean)
  return { proxyRules: rules.join(';'), proxyBypassRules: bypassed.join(';') }
}

export function upstreamFlags(): string[] {
  const rules = upstreamRules()
  return rules ? [`--proxy-server=${rules.proxyRules}`, `--proxy-bypass-list=${rules.proxyBypassRules}`] : []
}
