import { type CleanNode, element, mapElements } from '../../engine/clean-html/tree.ts'
import type { ReducedPage } from '../../engine/handheld/reduced-page.ts'
import { withoutUserInfo } from '../../engine/page/credentials.ts'
import { isSameSecret } from '../secrets.ts'
import { signatureOf } from './signed-links.ts'
import { plainPage } from './views.ts'

/** Beside the secrets, at the top of the proxy's addresses. */
export const OUT_PATH = 'out'

/**
 * An old browser tells a site the address of the page that linked to it, and ours hold a web's secret. So every link to
 * a site leads to a page without one. A redirect would not do, since it keeps the first page as the referrer.
 */
export class WayOut {
  constructor(private readonly key: string) {}

  /** For a page at `/SECRET/DEVICE/PAGE`. */
  through(page: ReducedPage): ReducedPage {
    const led = (nodes: CleanNode[]): CleanNode[] =>
      mapElements(nodes, (node) =>
        node.attrs.href ? { ...node, attrs: { ...node.attrs, href: this.hrefOf(node.attrs.href) } } : node,
      )
    return {
      ...page,
      body: led(page.body),
      folds: page.folds.map((fold) => ({ ...fold, body: led(fold.body) })),
      exits: page.exits.map((exit) => ({ ...exit, href: this.hrefOf(exit.href) })),
    }
  }

  /** Undefined unless this server handed the link out, so that nobody else can send readers anywhere by it. */
  targetOf(query: URLSearchParams): string | undefined {
    const url = query.get('u') ?? ''
    return isSameSecret(query.get('s') ?? '', signatureOf(this.key, [OUT_PATH, url])) ? url : undefined
  }

  private hrefOf(href: string): string {
    const address = /^https?:/i.test(href) && URL.parse(href)?.href
    if (!address) return href
    const url = withoutUserInfo(address)
    const written = encodeURIComponent(url).replace(/%2F|%3A/g, decodeURIComponent)
    return `../../${OUT_PATH}?u=${written}&s=${signatureOf(this.key, [OUT_PATH, url])}`
  }
}

/** For a browser that does not go on by itself. */
export function leavingPage(url: string): ReducedPage {
  const link = element('a', [`Go on to ${new URL(url).host}`], { href: url })
  return plainPage('Leaving your web', [element('p', [link])])
}
