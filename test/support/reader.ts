import { decodeHTML } from 'entities'

/** Fetches a page as a Palm VII, and lets a test follow its links by their text. */
export async function read(url, headers = {}) {
  const response = await fetch(url, { headers: { 'user-agent': 'Elaine/3.0', ...headers } })
  const html = await response.text()
  const anchors = [...html.matchAll(/<a href="([^"]*)"[^>]*>(.*?)<\/a>/g)]
  const links = anchors.map(([, href, text]) => ({
    text: decodeHTML(text),
    url: new URL(decodeHTML(href), response.url).href,
  }))
  const tap = (text) => read(links.find((link) => link.text === text).url)
  /** The site's address that a link out leads to. */
  const leave = async (text) => (await tap(text)).links[0].url
  return { status: response.status, headers: response.headers, url: response.url, html, links, tap, leave }
}
