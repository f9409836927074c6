/**
 * Runs in the page, so it refers to nothing outside itself. A wall stops the page behind it from scrolling, which cuts
 * off all below the first screen. Lifts that lock, and returns the function that puts it back.
 */
export function liftScrollLock(live: boolean): () => void {
  const boxes = window === top && document.body ? [document.documentElement, document.body] : []
  const isFixed = (box: HTMLElement): boolean => getComputedStyle(box).position === 'fixed'
  const cutsOff = (box: HTMLElement): boolean => /hidden|clip/.test(getComputedStyle(box).overflowY)
  // Where overflow alone is hidden, no leaf is lost, and a saved page keeps the layout that it came with.
  const locks = boxes.filter((box) => isFixed(box) || (live && cutsOff(box)))
  if (!locks.length || boxes.every((box) => box.scrollHeight <= innerHeight + 1)) return () => {}

  const restorers = boxes.map((box) => {
    const before = box.getAttribute('style')
    const { cssText } = box.style
    const lifted = [
      isFixed(box) && 'position:relative;inset:auto',
      // Overflow that is not visible also holds floats and margins in.
      getComputedStyle(box).display === 'block' && isFixed(box) && 'display:flow-root',
      cutsOff(box) && 'overflow:visible',
    ]
    const css = lifted.flatMap((each) => (each ? each.split(';') : [])).map((each) => `;${each}!important`)
    if (!css.length) return () => {}
    box.style.cssText = (before ?? cssText) + css.join('')
    return () => {
      box.style.cssText = before ?? ''
      if (before === null && box.getAttribute('style') === '') box.removeAttribute('style')
    }
  })
  return () => {
    for (const restore of restorers) restore()
  }
}
