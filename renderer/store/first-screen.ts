/** For when the first page cannot be shown. */
const LONGEST_MILLISECONDS = 2000

export let firstScreenShown = (): void => {}

/** Work that can wait does so for this, so that the first screen has the processor to itself. */
export const firstScreen = new Promise<void>((resolve) => {
  firstScreenShown = resolve
  setTimeout(resolve, LONGEST_MILLISECONDS)
})
