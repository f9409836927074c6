import type { Protocol } from 'devtools-protocol'
import type { Tab } from './tab.ts'

const PLATFORMS: [RegExp, string][] = [
  [/Android/, 'Android'],
  [/Windows/, 'Windows'],
  [/Mac OS X/, 'macOS'],
]

/** The client hints that go with a user agent. Only Chrome sends any. */
export function clientHintsOf(userAgent: string): Protocol.Emulation.UserAgentMetadata | undefined {
  const [, full, major] = /Chrome\/((\d+)[\d.]*)/.exec(userAgent) ?? []
  if (!full) return undefined
  const brands = (version: string, other: string): Protocol.Emulation.UserAgentBrandVersion[] => [
    { brand: 'Chromium', version },
    { brand: 'Not_A Brand', version: other },
  ]
  return {
    brands: brands(major, '24'),
    fullVersionList: brands(full, '24.0.0.0'),
    platform: PLATFORMS.find(([sign]) => sign.test(userAgent))?.[1] ?? 'Linux',
    platformVersion: '',
    architecture: '',
    model: '',
    mobile: /\bMobile\b/.test(userAgent),
  }
}

/** Makes a tab call itself what the same browser does in a person's hands. */
export async function useOrdinaryAgent(tab: Tab): Promise<void> {
  const own: string = (await tab.send('Runtime.evaluate', { expression: 'navigator.userAgent' })).result.value
  // Electron puts the program's name before Chrome's, and its own after it.
  const userAgent = own.replace(/(?<=like Gecko\) ).*?Chrome\/(\d+).*/, 'Chrome/$1.0.0.0 Safari/537.36')
  await tab.send('Emulation.setUserAgentOverride', { userAgent, userAgentMetadata: clientHintsOf(userAgent) })
}
