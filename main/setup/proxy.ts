/** Gives the downloaders the user's proxy, from the usual variables or else from npm's settings, as they expect it. */
export function adoptProxy(env = process.env): void {
  const variable = (name: string): string | undefined => env[name] || env[name.toUpperCase()]
  for (const [name, npms] of [
    ['http_proxy', env.npm_config_proxy],
    ['https_proxy', env.npm_config_https_proxy || env.npm_config_proxy],
  ] as const) {
    const typed = (variable(name) || npms)?.trim()
    if (typed) env[name] = typed.includes('://') ? typed : `http://${typed}`
  }
  if (!variable('no_proxy') && env.npm_config_noproxy) env.no_proxy = env.npm_config_noproxy
}
