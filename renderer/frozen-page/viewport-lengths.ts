/** Those in which pages use `vh` and its like. */
const PROPERTIES = [
  'height',
  'minHeight',
  'maxHeight',
  'top',
  'bottom',
  'transform',
  'marginTop',
  'marginBottom',
  'paddingTop',
  'paddingBottom',
  'fontSize',
].map((name) => ({ name, css: name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`) }))

/** Computed values have `vh` in pixels, while `auto` and percentages stay as they are. */
function lengthsOf(element: Element): string[] {
  const style = element.computedStyleMap()
  return PROPERTIES.map(({ css }) => String(style.get(css)))
}

/**
 * Reads the lengths that elements have now. The function that it returns holds those that have since followed the
 * frame's height at what they were. It does so by animations, which leave the markup alone and can be cancelled.
 */
export function rememberLengths(elements: Element[], frameHeight: number): () => Animation[] {
  const before = elements.map(lengthsOf)
  return () => {
    // Styles alone would not yet know the frame's new size; a layout does.
    elements[0]?.getBoundingClientRect()
    const after = elements.map(lengthsOf)
    return elements.flatMap((element, index) => {
      const held: Keyframe = {}
      for (const [at, { name }] of PROPERTIES.entries()) {
        const length = before[index][at]
        if (length !== after[index][at]) held[name] = length
        else if (element === element.ownerDocument.documentElement && name === 'height' && length === '100%')
          held[name] = `${frameHeight}px`
      }
      return Object.keys(held).length ? [element.animate([held, held], { fill: 'forwards' })] : []
    })
  }
}
