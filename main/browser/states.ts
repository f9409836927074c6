/** Pseudo-classes that only a script or the address can bring about. In a frozen copy an attribute stands for each. */
export const STATES = ['modal', 'popover-open', 'target']
export const STATE_STAMP = 'data-pw-state'

// A selector ends in a brace, which tells `dialog:modal` from `animation:modal`.
const IN_SELECTOR = new RegExp(String.raw`(?<![\\:]):(${STATES.join('|')})(?![\w-])(?=[^{};]{0,2000}\{)`, 'g')

/** Style rules that select by those attributes, with the same specificity. */
export function withStampedStates(css: string): string {
  return css.replace(IN_SELECTOR, `[${STATE_STAMP}~=$1]`)
}
