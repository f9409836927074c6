/** As a resolver is asked for them, so without brackets. */
export const LOOPBACK_HOSTS = ['localhost', '127.0.0.1', '::1']

export function bareHost({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, '')
}

export const isLoopback = (url: URL): boolean => LOOPBACK_HOSTS.includes(bareHost(url))

/** Whether every other host is to count as unknown. */
export const loopbackOnly = (): boolean => process.env.PAGEWALK_LOOPBACK_ONLY === '1'
