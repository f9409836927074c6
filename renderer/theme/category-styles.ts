import { LEFT_OUT, NONE } from '../../engine/scheme/categories.ts'
import { lookOf, namesOf, type Scheme } from '../../engine/scheme/scheme.ts'

/** Relative luminance, as WCAG defines it. */
function luminance(colour: string): number {
  const [red, green, blue] = [1, 3, 5]
    .map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4))
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/** White or black, whichever has more contrast with a `#rrggbb` colour. */
export const inkOn = (colour: string): string => (luminance(colour) < 0.179 ? '#ffffff' : '#000000')

/** Inside an element with `data-category`, --category is its colour and --on-category the ink to write on it. */
export function categoryStyles(scheme: Scheme): string {
  const rules = [...namesOf(scheme), NONE, LEFT_OUT].map((category) => {
    const { colour } = lookOf(scheme, category)
    return `[data-category="${CSS.escape(category)}"] { --category: ${colour}; --on-category: ${inkOn(colour)} }`
  })
  return rules.join('\n')
}
