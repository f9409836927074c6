/** Makes elements unseen, and moves nothing. */
export function hide(selectors: string[]): void {
  for (const selector of selectors)
    document.querySelector<HTMLElement>(selector)?.style.setProperty('opacity', '0', 'important')
}
