import { type Hpt, type HptElement, nameOf } from '../../../engine/webs/hpt.ts'
import { shown } from '../../../engine/webs/share/reveal.ts'
import { count } from '../../../engine/wording.ts'

export function templateName({ shared, title, url, id }: Hpt): string {
  return shared ? 'Article pages' : title || url || `Template ${id}`
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds)
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min${whole % 60 ? ` ${whole % 60} s` : ''}`
}

export function elementName(element: HptElement): string {
  if (element.kind === 'region') {
    const { htmlId, class: classes } = element.html
    return (
      element.name ??
      element.tag + (htmlId && shown(htmlId) === htmlId ? `#${htmlId}` : classes ? `.${classes.split(' ')[0]}` : '')
    )
  }
  if (element.kind === 'static') return element.name ?? shown(element.text ?? element.links?.[0] ?? 'Picture')
  if (element.holds || element.name) return nameOf(element)
  return shown(
    element.samples[0]?.text ??
      `Changing ${element.numChars ? `text, ${count(element.numChars, 'character')}` : 'content'}`,
  )
}
