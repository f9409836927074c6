import { z } from 'zod'

const pixels = z.number().int().min(96).max(2560)

export const deviceSchema = z.object({
  id: z.string().regex(/^[a-z\d][a-z\d-]{0,39}$/),
  name: z.string().trim().min(1, 'A device needs a name.').max(60, 'A device’s name has at most 60 characters.'),
  /** CSS pixels, held upright. */
  width: pixels,
  height: pixels,
  pixelRatio: z.number().min(1).max(4),
  /** 0 for a colour screen. */
  greys: z.literal([0, 2, 4, 16]),
  userAgent: z
    .string()
    .trim()
    .min(1, 'A device needs a user agent.')
    .max(400, 'A user agent has at most 400 characters.')
    .regex(/^[ -~]*$/, 'A user agent is one line of plain letters, digits and signs, with no accents or curly quotes.'),
  touch: z.boolean(),
  /** Lays a page without a viewport tag out 980 pixels wide and shrinks it, as today's phones do. */
  layoutViewport: z.boolean(),
  /** The most HTML that one part of a page may have. */
  partBytes: z.number().int().min(2000).max(4_000_000),
  kilobitsPerSecond: z.number().min(1).max(1_000_000),
  latencyMilliseconds: z.number().min(0).max(10_000),
})

export type Device = z.infer<typeof deviceSchema>

const EARLY = { pixelRatio: 1, greys: 0, touch: true, layoutViewport: false } as const
const CURRENT = {
  greys: 0,
  touch: true,
  layoutViewport: true,
  partBytes: 200_000,
  kilobitsPerSecond: 9000,
  latencyMilliseconds: 85,
} as const
const SAFARI = 'AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1'

export const DEVICES: readonly Device[] = [
  {
    ...EARLY,
    id: 'palm-vii',
    name: 'Palm VII',
    width: 160,
    height: 160,
    greys: 4,
    userAgent: 'Mozilla/2.0 (compatible; Elaine/3.0)',
    partBytes: 8000,
    kilobitsPerSecond: 8,
    latencyMilliseconds: 2000,
  },
  {
    ...EARLY,
    id: 'pocket-pc',
    name: 'Pocket PC',
    width: 240,
    height: 320,
    userAgent: 'Mozilla/2.0 (compatible; MSIE 3.02; Windows CE; PPC; 240x320)',
    partBytes: 24_000,
    kilobitsPerSecond: 19.2,
    latencyMilliseconds: 800,
  },
  {
    ...EARLY,
    id: 'feature-phone',
    name: 'Feature phone',
    width: 176,
    height: 220,
    touch: false,
    userAgent: 'Opera/9.80 (J2ME/MIDP; Opera Mini/4.5; U; en) Presto/2.12 Version/12.16',
    partBytes: 12_000,
    kilobitsPerSecond: 50,
    latencyMilliseconds: 500,
  },
  {
    ...EARLY,
    id: 'e-reader',
    name: 'E-ink reader',
    width: 600,
    height: 800,
    greys: 16,
    userAgent: 'Mozilla/5.0 (X11; U; Linux armv7l) AppleWebKit/531.2+ (KHTML, like Gecko) Safari/533.2+ Kindle/3.0+',
    partBytes: 64_000,
    kilobitsPerSecond: 1600,
    latencyMilliseconds: 150,
  },
  {
    ...CURRENT,
    id: 'android-phone',
    name: 'Android phone',
    width: 360,
    height: 800,
    pixelRatio: 3,
    userAgent:
      'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36',
  },
  {
    ...CURRENT,
    id: 'iphone',
    name: 'iPhone',
    width: 393,
    height: 852,
    pixelRatio: 3,
    userAgent: `Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) ${SAFARI}`,
  },
  {
    ...CURRENT,
    id: 'tablet',
    name: 'Tablet',
    width: 820,
    height: 1180,
    pixelRatio: 2,
    userAgent: `Mozilla/5.0 (iPad; CPU OS 18_0 like Mac OS X) ${SAFARI}`,
  },
]

const SIGNS: [RegExp, string][] = [
  [/Elaine|PalmOS|PalmSource|Blazer/i, 'palm-vii'],
  [/Windows CE/i, 'pocket-pc'],
  [/Kindle|Kobo|PocketBook/i, 'e-reader'],
  [/MIDP|Series40|KaiOS|UP\.Browser/i, 'feature-phone'],
  [/iPad|Tablet/i, 'tablet'],
  [/iPhone/i, 'iphone'],
]

/** The device that a browser most resembles. */
export function deviceOfAgent(userAgent: string, devices: readonly Device[]): Device {
  const id = SIGNS.find(([sign]) => sign.test(userAgent))?.[1] ?? 'android-phone'
  return (
    devices.find((device) => device.userAgent === userAgent) ?? devices.find((device) => device.id === id) ?? devices[0]
  )
}

/** The width of a line, inside the page's margins. */
export function lineWidth({ width }: Device): number {
  return Math.min(width - 2 * marginOf(width), 680)
}

export function marginOf(width: number): number {
  return width < 300 ? 3 : 14
}

/** One round trip for the document, one more for all its resources together, and the transfer. */
export function loadSeconds(device: Device, bytes: number, requests: number): number {
  return (Math.min(requests, 2) * device.latencyMilliseconds + (bytes * 8) / device.kilobitsPerSecond) / 1000
}

/** The most room, in CSS pixels, for a picture that is this wide on a desktop. */
export function pictureRoom(device: Device, desktopWidth = Number.POSITIVE_INFINITY): [width: number, height: number] {
  const line = lineWidth(device)
  // On the smallest screens a thumbnail stays smaller than the main picture.
  const share = device.width < 300 ? Math.max(0.4, desktopWidth / 500) : 1
  return [Math.min(desktopWidth, line, line * share), device.height * 0.6]
}
